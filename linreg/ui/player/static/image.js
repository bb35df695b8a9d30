// A view as a PNG file. Plotly's own button would leave out everything on the overlay.

import { element } from "./dom.js";

const SCALE = 2;

export async function saveImage(Plotly, view) {
  const { clientWidth: width, clientHeight: height } = view.plot;
  const still = new Image();
  still.src = await Plotly.toImage(view.plot, { format: "png", width, height, scale: SCALE });
  await still.decode();

  const canvas = element("canvas", { width: width * SCALE, height: height * SCALE });
  const pen = canvas.getContext("2d");
  pen.scale(SCALE, SCALE);
  pen.fillStyle = view.theme.paper;
  pen.fillRect(0, 0, width, height);
  pen.drawImage(still, 0, 0, width, height);
  view.paintOn(pen);
  element("a", { href: canvas.toDataURL(), download: `linreg-${view.spec.name}.png` }).click();
}

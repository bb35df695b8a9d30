// Draws what moves, on the canvas over a view.

import { rowAt } from "./scene.js";

const DASHES = [[], [], [7, 4], [], [2, 4], [10, 4, 2, 4], [], [4, 3]];
// Each run's marker is a polygon: its corners, and how far it is turned.
const MARKERS = [
  [24, 0],
  [4, 0.5],
  [3, 0],
  [4, 0],
  [3, 0.5],
  [5, 0],
  [6, 0],
  [3, 0.25],
];
const FAR = 1e5; // canvases lose lines whose ends are very far off
const STEP_DOTS = 40; // the first steps get a dot each, for as long as they are far enough apart
const STEP_DOTS_APART = 7;

/** The pixels of a mark's points at a tick, as [x, y] pairs. A path has all of its points. */
export function place(mark, tick, projection) {
  const [x, y, z] = [mark.x, mark.y, mark.z].map((values) => rowAt(values, tick));
  return Array.from(x, (_, i) => projection.point(x[i], y[i], z?.[i]));
}

export function drawMark(pen, mark, points, look) {
  pen.save();
  pen.lineJoin = pen.lineCap = "round";
  pen.strokeStyle = pen.fillStyle = look.colour;
  pen.globalAlpha = look.strength;
  SHAPES[mark.shape](pen, points, look, mark);
  pen.restore();
}

/** A short line with the run's marker on it, for the legend. */
export function drawSwatch(pen, look) {
  pen.strokeStyle = pen.fillStyle = look.colour;
  stroke(
    pen,
    [
      [1, 8],
      [31, 8],
    ],
    2.5,
    DASHES[look.variant % DASHES.length],
  );
  marker(pen, [16, 8], 5.5, look);
}

const SHAPES = {
  path(pen, points, look, mark) {
    const reached = points.slice(0, look.tick + 1);
    faintly(pen, 0.25, () => stroke(pen, points.slice(reached.length - 1), 1.25));
    // A path that goes back and forth many times would be a solid block at full width.
    const width = points.length > 20 && isBusy(points, look) ? look.width / 2 : look.width;
    stroke(pen, reached, width, DASHES[look.variant % DASHES.length]);
    pen.beginPath();
    for (let i = 1; i < Math.min(reached.length, STEP_DOTS); i++) {
      if (!(distance(points[i], points[i - 1]) > STEP_DOTS_APART)) break;
      circle(pen, points[i], width + 0.75);
    }
    pen.fill();
    if (look.tick < (mark.exit ?? Infinity)) marker(pen, reached.at(-1), 6, look);
    else SHAPES.arrow(pen, points.slice(mark.exit - 1), look, mark);
  },

  line(pen, points, look, mark) {
    if (mark.residuals) residuals(pen, points, look, mark);
    stroke(pen, points, look.width + 0.5, DASHES[look.variant % DASHES.length]);
  },

  dots(pen, points, look) {
    pen.beginPath();
    for (const point of points) polygon(pen, point, 3.5, look.variant);
    faintly(pen, 0.7, () => pen.fill());
  },

  sheet(pen, points) {
    stroke(pen, [...points, points[0]], 2);
    faintly(pen, 0.2, () => pen.fill());
  },

  arrow(pen, [tail, tip], look, mark) {
    const angle = Math.atan2(tip[1] - tail[1], tip[0] - tail[0]);
    const length = Math.min(11, distance(tail, tip));
    const barb = (turn) => [
      tip[0] - length * Math.cos(angle + turn),
      tip[1] - length * Math.sin(angle + turn),
    ];
    stroke(pen, [tail, tip], 2);
    stroke(pen, [barb(0.45), tip, barb(-0.45)], 2);
    label(pen, mark.label, tip, look, Math.sin(angle) > 0 ? 18 : -12);
  },

  start(pen, [point], look, mark) {
    ring(pen, point, 5, look);
    label(pen, mark.label, point, look, -12);
  },

  optimum(pen, [[x, y]], look, mark) {
    stroke(
      pen,
      [
        [x - 6, y],
        [x + 6, y],
      ],
      1.75,
    );
    stroke(
      pen,
      [
        [x, y - 6],
        [x, y + 6],
      ],
      1.75,
    );
    label(pen, mark.label, [x, y], look, 21);
  },

  handles(pen, points, look) {
    for (const point of points) ring(pen, point, 6, look);
  },
};

function isBusy(points, { projection }) {
  points.travelled ??= points.reduce(
    (sum, p, i) => sum + (distance(p, points[i - 1] ?? p) || 0),
    0,
  );
  return points.travelled > 5 * projection.box[2];
}

function residuals(pen, line, look, mark) {
  const [xs, ys] = mark.residuals;
  pen.beginPath();
  xs.forEach((value, i) => {
    const [x, y] = look.projection.point(value, ys[i]);
    const next = Math.max(1, line.findLastIndex(([left]) => left < x) + 1);
    const [[x0, y0], [x1, y1]] = line.slice(Math.min(next, line.length - 1) - 1);
    const onLine = clamp(y0 + ((y1 - y0) * (x - x0)) / (x1 - x0));
    pen.moveTo(x, y);
    pen.lineTo(x, onLine);
    const side = Math.abs(onLine - y);
    if (mark.squares) faintly(pen, 0.13, () => pen.fillRect(x, Math.min(y, onLine), side, side));
  });
  pen.lineWidth = xs.length > 20 ? 1 : 1.75;
  faintly(pen, 0.55, () => pen.stroke());
}

function stroke(pen, points, width, dash = []) {
  pen.beginPath();
  let last = null;
  for (const point of points) {
    if (Number.isNaN(point[0] + point[1])) break;
    // Most of a long crawl falls within a pixel, and is not worth drawing.
    if (last && point !== points.at(-1) && distance(point, last) < 0.75) continue;
    pen.lineTo(clamp(point[0]), clamp(point[1]));
    last = point;
  }
  pen.lineWidth = width;
  pen.setLineDash(dash);
  pen.stroke();
  pen.setLineDash([]);
}

function marker(pen, point, radius, look) {
  pen.beginPath();
  polygon(pen, point, radius, look.variant);
  pen.strokeStyle = look.theme.paper;
  pen.lineWidth = 3;
  pen.stroke();
  pen.fill();
}

function polygon(pen, [x, y], radius, variant) {
  const [corners, turn] = MARKERS[variant % MARKERS.length];
  const size = corners > 6 ? radius * 0.85 : radius * 1.1;
  for (let i = 0; i <= corners; i++) {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    pen[i ? "lineTo" : "moveTo"](x + size * Math.sin(angle), y - size * Math.cos(angle));
  }
}

function ring(pen, point, radius, look) {
  pen.beginPath();
  circle(pen, point, radius);
  pen.fillStyle = look.theme.paper;
  faintly(pen, 0.6, () => pen.fill());
  pen.lineWidth = 2;
  pen.stroke();
}

function circle(pen, [x, y], radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Text above or below a point, kept inside the view. */
function label(pen, text, [x, y], { theme, projection }, drop) {
  const [left, top, width, height] = projection.box;
  if (x < left || x > left + width) return;
  pen.font = `600 12px ${theme.font}`;
  pen.textAlign = "center";
  const half = pen.measureText(text).width / 2 + 2;
  const fits = y + drop > top + 12 && y + drop < top + height - 2;
  const at = [
    Math.min(Math.max(x, left + half), left + width - half),
    y + (fits ? drop : 9 - drop),
  ];
  pen.strokeStyle = theme.paper;
  pen.lineWidth = 3;
  faintly(pen, 0.7, () => pen.strokeText(text, ...at));
  pen.fillStyle = theme.ink;
  pen.fillText(text, ...at);
}

function faintly(pen, strength, draw) {
  const before = pen.globalAlpha;
  pen.globalAlpha *= strength;
  draw();
  pen.globalAlpha = before;
}

export function distance([x0, y0], [x1, y1]) {
  return Math.sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2);
}

function clamp(pixel) {
  return Math.max(-FAR, Math.min(FAR, pixel));
}

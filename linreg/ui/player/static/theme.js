// Figures arrive in light colours, with a table of what each becomes on a dark page.

export function readTheme(root, darkColours) {
  const style = getComputedStyle(root);
  const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number);
  const dark = red + green + blue > 384; // light text means a dark page
  root.dataset.theme = dark ? "dark" : "light";
  return {
    dark,
    ink: style.color,
    paper: style.getPropertyValue("--paper").trim(),
    font: style.fontFamily,
    swaps: dark ? darkColours : {},
  };
}

export function themedFigure(json, { swaps, font }) {
  const swap = (colour) => (typeof colour === "string" ? (swaps[colour] ?? colour) : colour);
  const figure = JSON.parse(json, (key, value) => {
    if (key === "colorscale" && Array.isArray(value)) {
      return value.map(([edge, colour]) => [edge, swap(colour)]);
    }
    return key.endsWith("color") ? swap(value) : value;
  });
  figure.layout.font.family = font;
  return figure;
}

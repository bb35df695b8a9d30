// Data coordinates <-> pixels. Every use of Plotly's private fields is in this file.

/** `point(x, y, z)` gives pixels from the plot's corner; `box` is the area to draw in. */
export function projection(plot) {
  const layout = plot._fullLayout;
  if (layout?.scene) return layout.scene._scene?.glplot ? solid(layout) : null;
  return layout?.xaxis ? flat(layout) : null;
}

function flat({ xaxis, yaxis }) {
  return {
    box: [xaxis._offset, yaxis._offset, xaxis._length, yaxis._length],
    point: (x, y) => [xaxis._offset + xaxis.c2p(x), yaxis._offset + yaxis.c2p(y)],
    data: (left, top) => [xaxis.p2c(left - xaxis._offset), yaxis.p2c(top - yaxis._offset)],
  };
}

function solid({ scene, width, height }) {
  const { dataScale, glplot } = scene._scene;
  const { model, view, projection: lens } = glplot.cameraParams;
  const [a, b, c, d] = [0, 4, 8, 12].map((i) => times(lens, times(view, model.slice(i, i + 4))));
  return {
    box: [0, 0, width, height],
    point(x, y, z) {
      const [u, v, w] = [x * dataScale[0], y * dataScale[1], z * dataScale[2]];
      const clip = (i) => a[i] * u + b[i] * v + c[i] * w + d[i];
      const depth = clip(3) > 0 ? clip(3) : Number.NaN; // behind the camera
      return [((1 + clip(0) / depth) * width) / 2, ((1 - clip(1) / depth) * height) / 2];
    },
  };
}

function times(matrix, [x, y, z, w]) {
  return [0, 1, 2, 3].map(
    (i) => matrix[i] * x + matrix[4 + i] * y + matrix[8 + i] * z + matrix[12 + i] * w,
  );
}

/** Calls back whenever the 3D scene has been drawn, as it is all through a turn. */
export function onRender(plot, callback) {
  const glplot = plot._fullLayout?.scene?._scene?.glplot;
  if (!glplot || glplot.followed) return;
  const plotlys = glplot.onrender;
  glplot.followed = true;
  glplot.onrender = () => {
    plotlys?.();
    callback();
  };
}

export function camera(plot) {
  return plot._fullLayout?.scene?._scene?.getCamera();
}

export function ranges(plot) {
  const { xaxis, yaxis } = plot._fullLayout;
  return { xaxis: [...xaxis.range], yaxis: [...yaxis.range] };
}

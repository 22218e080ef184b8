// Axes and bars, in SVG.

function svg(tag, attributes, ...children) {
  const namespace = document.querySelector("svg").namespaceURI;
  return fill(document.createElementNS(namespace, tag), attributes, children);
}

// Empty a chart and draw its axes: 1 to `columns` across, and the `ticks` upwards.
// Return the two functions that turn a column and a value into a place on the chart.
function axes(chart, columns, ticks, format, title) {
  const { width, height } = chart.getBoundingClientRect();
  const [left, top, bottom] = [52, 8, height - 40];
  const [low, high] = [ticks[0], ticks.at(-1)];
  const slot = Math.max(width - left, 1) / columns;
  const x = (column) => left + (column - 0.5) * slot;
  const y = (value) => bottom - ((bottom - top) * (value - low)) / (high - low);
  const label = (text, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, text);

  chart.replaceChildren(label(title, (left + width) / 2, height - 2, "middle"));
  for (const tick of ticks) {
    chart.append(svg("line", { class: "rule", x1: left, x2: width, y1: y(tick), y2: y(tick) }));
    chart.append(label(format(tick), left - 6, y(tick) + 4, "end"));
  }
  const hasRoom = (step) => step * slot > 36;
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find(hasRoom) ?? columns;
  for (let column = 1; column <= columns; column++) {
    if (column === 1 || column % every === 0) {
      chart.append(label(`${column}`, x(column), bottom + 17, "middle"));
    }
  }
  return { x, y, slot };
}

// A bar for each value. `offset` and `thickness` are shares of a column's width.
function bars(chart, { x, y, slot }, values, colour, offset, thickness) {
  values.forEach((value, i) => {
    const corner = { x: x(i + 1) + offset * slot, y: y(Math.max(value, 0)) };
    const size = { width: thickness * slot, height: Math.abs(y(value) - y(0)) };
    chart.append(svg("rect", { class: colour, ...corner, ...size }));
  });
}

// Up to a round number, for the top of an axis: 0.176 becomes 0.2.
function roundUp(value) {
  if (value === 0) return 1;
  const unit = 10 ** Math.floor(Math.log10(value));
  return Math.ceil(value / unit) * unit;
}

// Python has computed every number. This script blends pictures, and draws.
"use strict";

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("numbers").textContent);
const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const mean = bytes(data.mean);
const eigenfaces = data.eigenfaces.map(({ levels, step }) => ({ levels: bytes(levels), step }));

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const figures = (x) => x.toLocaleString("en", Math.abs(x) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 });

// Children that are strings become text, so a name can never become markup.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS($("curves").namespaceURI, tag), attributes, children);
const tile = (picture, ...caption) => html("figure", {}, picture, html("figcaption", {}, ...caption));
const photo = (face) => html("img", { src: face.image, alt: face.name });

function paint(canvas, levels) {
  [canvas.width, canvas.height] = data.size;
  const image = new ImageData(...data.size);
  levels.forEach((level, i) => image.data.fill(level, 4 * i, 4 * i + 3).fill(255, 4 * i + 3, 4 * i + 4));
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  return canvas;
}

const eigenface = (i) => paint(html("canvas", { role: "img", "aria-label": `eigenface ${i + 1}` }), eigenfaces[i].levels);

// The mean face, plus so much of each eigenface.
function blend(weights) {
  const face = Float32Array.from(mean);
  weights.forEach((weight, i) => {
    const { levels, step } = eigenfaces[i];
    for (let p = 0; p < face.length; p++) face[p] += weight * step * (levels[p] - 127.5);
  });
  return face;
}

// Empty a chart, draw axes for 1…count across, and return its two scales.
function axes(chart, count, ticks, format, title) {
  const { width, height } = chart.getBoundingClientRect();
  const [left, bottom, low, high] = [48, height - 40, ticks[0], ticks.at(-1)];
  const slot = (width - left) / count;
  const x = (i) => left + (i - 0.5) * slot;
  const y = (value) => bottom - ((bottom - 8) * (value - low)) / (high - low);
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => step * slot > 36) ?? count;
  chart.replaceChildren(svg("text", { x: (left + width) / 2, y: height - 2, "text-anchor": "middle" }, title));
  for (const tick of ticks) {
    chart.append(
      svg("line", { class: "rule", x1: left, x2: width, y1: y(tick), y2: y(tick) }),
      svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, format(tick)),
    );
  }
  for (let i = 1; i <= count; i++) {
    if (i === 1 || i % every === 0) chart.append(svg("text", { x: x(i), y: bottom + 17, "text-anchor": "middle" }, `${i}`));
  }
  return { x, y, slot };
}

function bars(chart, { x, y, slot }, values, colour, from, share) {
  values.forEach((value, i) => {
    const [top, height] = [y(Math.max(value, 0)), Math.abs(y(value) - y(0))];
    chart.append(svg("rect", { class: colour, x: x(i + 1) + from * slot, width: share * slot, y: top, height }));
  });
}

function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(value || 1));
  return Math.ceil((value || 1) / unit) * unit;
}

// Draw now, whenever a control changes, and when the page changes width.
function drive(controls, draw) {
  for (const control of controls) control.addEventListener("input", draw);
  window.addEventListener("resize", draw);
  draw();
}

function dataPart() {
  const people = [...new Set(data.faces.map((face) => face.person))];
  $("summary").textContent =
    `${data.faces.length} training pictures of ${people.length} people, ${figures(data.pixels)} pixels each. ` +
    `With ${data.k} eigenfaces, ${data.correct.at(-1)} of ${data.total} test pictures are matched rightly.` +
    (data.drawn ? " The faces are drawn by the program; they are of nobody." : "");
  paint($("mean"), mean);
  $("person").append(...people.map((person) => html("option", {}, person)));
  drive([$("person")], () => {
    const own = data.faces.filter((face) => face.person === people[$("person").selectedIndex]);
    $("pictures").replaceChildren(...own.map((face) => tile(photo(face), face.name)));
  });
}

function solverPart() {
  $("step").max = Math.max(data.jacobi.length, data.power.length) - 1;
  drive([$("step")], () => {
    const at = (steps) => Math.round(($("step").value / ($("step").max || 1) || 0) * (steps.length - 1));
    const [i, j] = [at(data.jacobi), at(data.power)];
    const { matrix, p, q, angle, off } = data.jacobi[i];
    const cell = (entry, r, c) => html("td", {
      class: (r === p && c === q) || (r === q && c === p) ? "pivot" : "",
      style: `background: color-mix(in srgb, var(--${entry > 0 ? "first" : "second"}) ${65 * Math.sqrt(Math.abs(entry))}%, var(--panel))`,
    }, `${Math.round(100 * entry) + 0}`);
    $("matrix").replaceChildren(...matrix.map((row, r) => html("tr", {}, ...row.map((entry, c) => cell(entry, r, c)))));
    $("jacobi-text").textContent =
      (i ? `rotation ${i}: axes ${p + 1} and ${q + 1}, by ${angle.toFixed(1)}°` : "the start, in hundredths of the norm") +
      `\nleft off the diagonal: ${off.toExponential(1)}`;
    const { image, value, residual } = data.power[j];
    $("guess").src = image;
    $("power-text").textContent =
      `${j ? `multiplication ${j}` : "a random blend"}: eigenvalue ${figures(value)}\nresidual: ${residual.toExponential(1)}`;
  });
}

function eigenfacesPart() {
  const sliders = eigenfaces.slice(0, 6).map((_, i) =>
    html("input", { type: "range", min: -3, max: 3, step: 0.25, value: 0, "aria-label": `weight of eigenface ${i + 1}` }));
  $("mixers").append(...sliders.map((slider, i) => tile(eigenface(i), `eigenface ${i + 1}\n${percent(data.explained[i])}`, slider)));
  const mix = () => paint($("mixed"), blend(sliders.map((slider, i) => slider.value * data.deviations[i])));
  drive(sliders, mix);
  $("reset").addEventListener("click", () => {
    for (const slider of sliders) slider.value = 0;
    mix();
  });
  drive([], () => {
    const top = roundUp(data.explained[0]);
    const scales = axes($("spectrum"), data.k, [0, top / 2, top], (x) => `${figures(100 * x)}%`, "each eigenface’s share of the variance");
    bars($("spectrum"), scales, data.explained, "first", -0.4, 0.8);
  });
}

function howManyPart() {
  const accuracy = data.correct.map((correct) => correct / data.total);
  Object.assign($("k"), { max: data.k, value: Math.min(10, data.k) });
  $("original").src = data.example.image;
  $("original-name").textContent = data.example.name;
  drive([$("k")], () => {
    const k = Number($("k").value);
    paint($("rebuilt"), blend(data.example.weights.slice(0, k)));
    $("k-value").textContent = k;
    $("error").textContent = data.example.errors[k - 1].toFixed(2);
    $("accuracy").textContent = `${data.correct[k - 1]} of ${data.total}`;
    $("variance").textContent = percent(data.cumulative[k - 1]);
    const { x, y } = axes($("curves"), data.k, [0, 0.25, 0.5, 0.75, 1], (share) => `${100 * share}%`, "eigenfaces, k");
    $("curves").append(svg("line", { class: "cursor", x1: x(k), x2: x(k), y1: y(0), y2: y(1) }));
    for (const [colour, values] of [["second", data.cumulative], ["first", accuracy]]) {
      $("curves").append(
        svg("polyline", { class: colour, points: values.map((value, i) => [x(i + 1), y(value)]).join(" ") }),
        svg("circle", { class: colour, cx: x(k), cy: y(values[k - 1]), r: 5 }),
      );
    }
  });
}

function whyPart() {
  const match = (test) => data.faces[test.nearest[0][0]];
  $("test").append(...data.tests.map((test) =>
    html("option", {}, test.right ? `✓ ${test.name}` : `✗ ${test.name}, taken for ${match(test).person}`)));
  drive([$("test")], () => {
    const test = data.tests[$("test").selectedIndex];
    const [winner, rival] = [match(test).person, data.faces[test.rival].person];
    const candidate = ([row, distance], place) => {
      const face = data.faces[row];
      const colour = face.person === test.person ? "good" : place ? "" : "bad";
      return tile(photo(face), html("b", { class: colour }, ["the match", "second", "third"][place]), `\n${face.name}\ndistance ${figures(distance)}`);
    };
    $("nearest").replaceChildren(tile(photo(test), html("b", {}, "the test"), `\n${test.name}`), ...test.nearest.map(candidate));
    const top = roundUp(Math.max(...[...test.weights, ...test.theirs].map(Math.abs)));
    const scales = axes($("weights"), test.weights.length, [-top, 0, top], figures, "eigenface");
    bars($("weights"), scales, test.weights, "first", -0.4, 0.4);
    bars($("weights"), scales, test.theirs, "second", 0, 0.4);
    $("deciding-title").textContent = `What decided for ${winner} over ${rival}`;
    $("deciding").replaceChildren(...test.deciding.map(([i, share, own, best, other]) =>
      tile(eigenface(i), html("b", {}, `eigenface ${i + 1}`),
        `\n${Math.round(100 * share)}% of its lead\ntest: ${figures(own)}\n${winner}: ${figures(best)}\n${rival}: ${figures(other)}`)));
  });
}

function failuresPart() {
  const { name, person, cases } = data.failures;
  $("victim").textContent = `This is ${name}, so the right name is ${person}.`;
  $("strength").max = Object.values(cases)[0].length - 1;
  const verdict = ({ verdict, nearest, right, distance, threshold }, i) => html("div", {},
    ["plain", "robust"][i],
    html("b", { class: right ? "good" : "bad" }, `${right ? "✓" : "✗"} ${verdict === "known" ? nearest : verdict}`),
    `nearest ${nearest}\ndistance ${figures(distance)}\nthreshold ${figures(threshold)}`);
  drive([$("strength")], () => {
    $("cases").replaceChildren(...Object.entries(cases).map(([change, steps]) => {
      const { image, verdicts } = steps[$("strength").value];
      return html("figure", {}, html("h3", {}, change), photo({ image, name: change }),
        html("figcaption", { class: "verdicts" }, ...verdicts.map(verdict)));
    }));
  });
}

function checksPart() {
  for (const [name, value] of Object.entries(data.checks)) $(name).textContent = value.toExponential(1);
  $("command").textContent = data.command;
  $("select").addEventListener("click", () => getSelection().selectAllChildren($("command")));
}

for (const part of [dataPart, solverPart, eigenfacesPart, howManyPart, whyPart, failuresPart, checksPart]) part();

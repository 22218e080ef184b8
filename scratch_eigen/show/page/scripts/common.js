// What every part of the page uses. Python has computed the numbers; the scripts blend and draw.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("numbers").textContent);
const testsWithFaces = data.tests.filter((test) => !test.faceless);

// Numbers as text.

function decimal(x, places) {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return x.toLocaleString("en", { ...digits, signDisplay: "negative" }).replace("-", "−");
}

const percent = (share) => `${decimal(100 * share, 1)}%`;
const short = (x) => x.toLocaleString("en", { maximumSignificantDigits: 6 }).replace("-", "−");
const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
const sum = (values) => values.reduce((total, value) => total + value, 0);

// Elements. A child that is a string becomes text, so a name can never become markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

// A right-to-left name would reorder the numbers beside it, and turn 1.pgm into pgm.1. So we cut a
// name at its punctuation, and isolate each piece. The marks come at the odd places in this list.
const piecesOf = (text) => text.split(/(\s*[/_.,:=]\s*)/);

// A name as an element. <bdi> isolates, and <wbr> lets it wrap after a slash or an underscore.
function named(text) {
  const children = piecesOf(text).flatMap((piece, i) => {
    if (i % 2 === 0) return [html("bdi", {}, piece)];
    return piece === "/" || piece === "_" ? [piece, html("wbr")] : [piece];
  });
  return html("span", {}, ...children);
}

// A name as an option in a list, which holds only text. These two characters do the work of <bdi>.
function isolated(text) {
  return piecesOf(text).map((piece, i) => (i % 2 === 0 ? `\u2068${piece}\u2069` : piece)).join("");
}

const line = (...children) => html("div", {}, ...children);
const photo = (face) => html("img", { src: face.image, alt: face.name });

function tile(picture, ...caption) {
  return html("figure", {}, picture, html("figcaption", {}, ...caption));
}

// Pictures. An eigenface's pixel is stored as a byte, and stands for (byte − 127.5) · step.

const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const meanFace = bytes(data.mean);
const eigenfaces = data.eigenfaces.map(({ levels, step }) => ({ levels: bytes(levels), step }));

function paint(canvas, levels) {
  [canvas.width, canvas.height] = data.size;
  const image = new ImageData(...data.size);
  image.data.fill(255); // A pixel is four bytes: red, green, blue, and an opacity that stays 255.
  levels.forEach((level, i) => image.data.fill(level, 4 * i, 4 * i + 3));
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  return canvas;
}

function eigenfacePicture(i) {
  const canvas = html("canvas", { role: "img", "aria-label": `eigenface ${i + 1}` });
  return paint(canvas, eigenfaces[i].levels);
}

// The mean face, plus so much of each eigenface.
function blend(weights) {
  const face = Float32Array.from(meanFace);
  weights.forEach((weight, i) => {
    const { levels, step } = eigenfaces[i];
    for (let p = 0; p < face.length; p++) face[p] += weight * step * (levels[p] - 127.5);
  });
  return face;
}

// Draw now, whenever one of the controls changes, and whenever the page changes width.
function drive(controls, draw) {
  for (const control of controls) {
    // After Back, a browser would put the old value in the control without telling the figure.
    control.setAttribute("autocomplete", "off");
    control.addEventListener("input", draw);
  }
  window.addEventListener("resize", draw);
  draw();
}

// The style sheet sizes every picture by its shape.
{
  const [width, height] = data.size;
  document.documentElement.style.setProperty("--shape", width / height);
  document.documentElement.style.setProperty("--root-of-shape", Math.sqrt(width / height));
  document.body.classList.toggle("few-pixels", width * height < 32 * 32);
}

for (const [id, text] of Object.entries(data.words)) byId(id).textContent = text;

// Part 4: a test picture rebuilt from k eigenfaces, and accuracy against k.
{
  const accuracy = data.correct.map((correct) => correct / data.total);
  const variance = data.explained.map((_, i) => sum(data.explained.slice(0, i + 1)));
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  const faces = [...testsWithFaces].sort((a, b) => byName(a.name, b.name));

  function showPictures(test, k) {
    byId("original").src = test.image;
    const history = test.copyOf
      ? line("a copy of the training picture ", named(test.copyOf))
      : line("not trained on");
    byId("original-caption").replaceChildren(line(named(test.name)), history);
    paint(byId("rebuilt"), blend(test.weights.slice(0, k)));
    byId("rebuilt-from").textContent = count(k, "eigenface");
    byId("error").textContent = decimal(test.errors[k - 1], 2);
  }

  function showCurves(k) {
    byId("accuracy").textContent = `${data.correct[k - 1]} of ${data.total}`;
    byId("variance").textContent = percent(variance[k - 1]);
    const chart = byId("curves");
    const asPercent = (share) => `${100 * share}%`;
    const { x, y } = axes(chart, data.k, [0, 0.25, 0.5, 0.75, 1], asPercent, "eigenfaces, k");
    chart.append(svg("line", { class: "cursor", x1: x(k), x2: x(k), y1: y(0), y2: y(1) }));
    for (const [colour, shares] of [["second", variance], ["first", accuracy]]) {
      const points = shares.map((share, i) => `${x(i + 1)},${y(share)}`).join(" ");
      chart.append(svg("polyline", { class: colour, points }));
      chart.append(svg("circle", { class: colour, cx: x(k), cy: y(shares[k - 1]), r: 5 }));
    }
  }

  byId("to-rebuild").append(...faces.map((test) => html("option", {}, isolated(test.name))));
  byId("k").max = data.k;
  byId("k").value = Math.min(10, data.k);
  drive([byId("to-rebuild"), byId("k")], () => {
    const k = byId("k").valueAsNumber;
    byId("k-value").textContent = k;
    showPictures(faces[byId("to-rebuild").selectedIndex], k);
    showCurves(k);
  });
}

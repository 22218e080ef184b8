// Part 6: what two recognisers say of a face as it is spoiled.
{
  const { name, person, learntFrom, training, cases } = data.failures;
  const RECOGNISERS = ["plain", "robust"];
  const mark = (answer) => (answer.right ? "✓" : "✗");
  const colour = (answer) => (answer.right ? "good" : "bad");

  // One recogniser's verdict at this strength, under its marks at every strength.
  function verdictBox(steps, strength, recogniser) {
    const marks = steps.map((step, i) => {
      const answer = step.by[recogniser];
      return html("span", { class: `${colour(answer)} ${i === strength ? "now" : ""}` }, mark(answer));
    });
    const answer = steps[strength].by[recogniser];
    return html("div", { class: "verdict" },
      html("div", { class: "marks" }, html("b", {}, RECOGNISERS[recogniser]), ...marks),
      line(html("strong", { class: colour(answer) }, named(answer.says))),
      html("div", { class: "reason" }, answer.reason),
      ...answer.comparisons.map((comparison) => line(comparison)),
    );
  }

  function caseFigure({ title, steps }, strength) {
    const { image, caption, by } = steps[strength];
    const verdicts = by.map((_, recogniser) => verdictBox(steps, strength, recogniser));
    const figure = tile(photo({ image, name: caption }), line(caption), ...verdicts);
    figure.prepend(html("h3", {}, title));
    return figure;
  }

  byId("learnt-from").textContent = learntFrom;
  byId("few-trained").append(named(training.join(", ")));
  byId("victim").append("The test picture is ", named(name), ", so the right name is ", named(person), ".");
  byId("no-robust").hidden = cases[0].steps[0].by.length === RECOGNISERS.length;
  const strongest = cases[0].steps.length - 1;
  byId("strength").max = strongest;
  drive([byId("strength")], () => {
    const strength = byId("strength").valueAsNumber;
    byId("strength-value").textContent = `${strength} of ${strongest}`;
    byId("cases").replaceChildren(...cases.map((one) => caseFigure(one, strength)));
  });
}

// Part 5: why a test picture got its match.
{
  const matchOf = (test) => data.faces[test.nearest[0].row];
  const trainedOn = new Set(data.faces.map((face) => face.person));

  function optionFor(test) {
    const name = isolated(test.name);
    if (test.faceless) return html("option", {}, `✗ ${name}, no face found`);
    if (test.right) return html("option", {}, `✓ ${name}`);
    return html("option", {}, `✗ ${name}, taken for ${isolated(matchOf(test).person)}`);
  }

  function outcome(test) {
    const person = () => named(test.person);
    if (test.faceless) return ["No face was found in this picture, so it counts as a miss."];
    const words = test.right
      ? ["Right: this is ", person(), "."]
      : ["A miss: this is ", person(), ", but it was taken for ", named(matchOf(test).person), "."];
    if (!trainedOn.has(test.person)) {
      words.push(" ", person(), " was never trained on, so no match could have been right.");
    }
    if (test.copyOf) {
      words.push(" It is a copy of the training picture ", named(test.copyOf), ", so it is no real test.");
    }
    return words;
  }

  function personTile(test, { place, row, distance }) {
    const face = data.faces[row];
    const isTruePerson = face.person === test.person;
    const colour = isTruePerson ? "good" : place === 1 ? "bad" : "";
    const title = ["the match", "second person", "third person"][place - 1] ?? `in place ${place}`;
    return tile(
      photo(face),
      html("b", { class: colour }, title),
      line(named(face.name)),
      line(`distance ${distance}`),
      line(isTruePerson ? html("span", { class: "good" }, "the true person") : ""),
    );
  }

  function showWeights(test) {
    const theirs = matchOf(test).weights;
    const own = test.weights.slice(0, theirs.length);
    const top = roundUp(Math.max(...[...own, ...theirs].map(Math.abs)));
    const scales = axes(byId("weights"), own.length, [-top, 0, top], short, "eigenface");
    bars(byId("weights"), scales, own, "first", -0.4, 0.4);
    bars(byId("weights"), scales, theirs, "second", 0, 0.4);
  }

  function leadInWords({ deciding, lead, rest }) {
    if (deciding.length === 0) return "The two are equally near, so nothing decided: it is a tie.";
    const total = `the lead is ${decimal(lead, 0)}.`;
    if (deciding.length === data.k) return `In all, ${total}`;
    const effect = rest < 0 ? `take away ${decimal(-rest, 0)}` : `add ${decimal(rest, 0)}`;
    return `On balance, the remaining eigenfaces ${effect}, so ${total}`;
  }

  function showDeciding(test) {
    const [winner, rival] = [matchOf(test).person, data.faces[test.rival].person];
    const decidingTile = ({ eigenface, adds, share, weights }) => tile(
      eigenfacePicture(eigenface),
      html("b", {}, `eigenface ${eigenface + 1}`),
      line(`adds ${decimal(adds, 0)}`),
      line(share > 1.05 ? `${decimal(share, 1)} × the lead` : `${decimal(100 * share, 0)}% of the lead`),
      ...["test", winner, rival].map((who, i) => line(named(who), `: ${decimal(weights[i], 1)}`)),
    );
    byId("deciding-title").replaceChildren("What put ", named(winner), " ahead of ", named(rival));
    byId("deciding").replaceChildren(...test.deciding.map(decidingTile));
    byId("lead").textContent = leadInWords(test);
  }

  byId("test").append(...data.tests.map(optionFor));
  drive([byId("test")], () => {
    const test = data.tests[byId("test").selectedIndex];
    const own = tile(photo(test), html("b", {}, "the test"), line(named(test.name)));
    const people = test.faceless ? [] : test.nearest.map((one) => personTile(test, one));
    byId("outcome").replaceChildren(...outcome(test));
    byId("nearest").replaceChildren(own, ...people);
    byId("reasons").hidden = Boolean(test.faceless);
    if (!test.faceless) {
      showWeights(test);
      showDeciding(test);
    }
  });
}

// Part 2: Jacobi's method and power iteration, on one small matrix.
{
  const { rows, unit, eigenvalues, jacobi, power } = data.solvers;
  const letters = rows.map((_, i) => "abcdefgh"[i]);
  const listed = (values) => values.map((value) => decimal(value, 1)).join(", ");
  const heading = (letter) => html("th", {}, letter);

  // Colour by sign, and more strongly for a larger share of the largest value there can be.
  function cell(value, places, largest) {
    const colour = value > 0 ? "var(--first)" : "var(--second)";
    const strength = 55 * Math.sqrt(Math.abs(value) / largest);
    const style = `background: color-mix(in srgb, ${colour} ${strength}%, var(--panel))`;
    return html("td", { style }, decimal(value, places));
  }

  // A slider with a button on each side, which shows one of the frames.
  function stepper(solver, frames, show) {
    const [slider, previous, next] = ["step", "previous", "next"].map((s) => byId(`${solver}-${s}`));
    slider.max = frames.length - 1;
    function draw() {
      const i = slider.valueAsNumber;
      const isLast = i === frames.length - 1;
      // A button that is really disabled would lose the keyboard's focus.
      previous.setAttribute("aria-disabled", i === 0);
      next.setAttribute("aria-disabled", isLast);
      show(frames[i], isLast);
    }
    previous.addEventListener("click", () => { slider.stepDown(); draw(); });
    next.addEventListener("click", () => { slider.stepUp(); draw(); });
    drive([slider], draw);
  }

  function showRotation({ number, matrix, pivot, angle }, isLast) {
    const table = byId("matrix");
    table.replaceChildren(html("tr", {}, heading(""), ...letters.map(heading)));
    matrix.forEach((row, r) => {
      const cells = row.map((entry) => cell(entry, 1, eigenvalues[0]));
      if (pivot.includes(r)) cells[pivot.find((axis) => axis !== r)].className = "pivot";
      table.append(html("tr", {}, heading(letters[r]), ...cells));
    });
    const [p, q] = pivot.map((axis) => letters[axis]);
    const what = number === 0
      ? "The start: the matrix A."
      : `Rotation ${number} turns axes ${p} and ${q} by ${decimal(angle, 1)}°.`;
    const diagonal = matrix.map((row, r) => row[r]).sort((a, b) => b - a);
    byId("jacobi-text").replaceChildren(
      line(what),
      line("The diagonal, largest first: ", html("b", { id: "diagonal" }, listed(diagonal))),
      line(isLast ? "Those are the true eigenvalues." : ""),
    );
  }

  function showGuess({ number, value, vector, image }, isLast) {
    byId("guess").src = image;
    byId("vector").replaceChildren(
      html("tr", {}, heading(""), ...letters.map(heading)),
      html("tr", {}, heading("v"), ...vector.map((entry) => cell(entry, 2, 1))),
    );
    const ending = value === eigenvalues[0]
      ? "That is the largest true eigenvalue."
      : "It gave up short of the truth: the two largest eigenvalues are too close together.";
    byId("power-text").replaceChildren(
      line(number === 0 ? "The start: a random v." : `After ${count(number, "multiplication")}.`),
      line("Its estimate of λ, which is v·Av: ", html("b", { id: "estimate" }, decimal(value, 1))),
      line(isLast ? ending : ""),
    );
  }

  rows.forEach((row, i) => {
    const face = data.faces[row];
    byId("few").append(tile(photo(face), html("b", {}, letters[i]), line(named(face.name))));
  });
  byId("few-count").textContent = rows.length;
  byId("unit").textContent = short(unit);
  byId("true-eigenvalues").textContent = listed(eigenvalues);
  stepper("jacobi", jacobi, showRotation);
  stepper("power", power, showGuess);
}

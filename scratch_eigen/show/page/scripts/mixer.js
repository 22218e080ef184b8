// Part 3: a face mixed from the first eigenfaces, and the spectrum.
{
  const SLIDERS = Math.min(6, data.k);
  const realFaces = [...testsWithFaces, ...data.faces];
  const choice = byId("real-face");
  const [sliders, readouts] = [[], []];

  for (let i = 0; i < SLIDERS; i++) {
    // A slider reaches three standard deviations, or further if some real face does.
    const sizes = realFaces.map((face) => Math.abs(face.weights[i]));
    const reach = Math.ceil(Math.max(3 * data.deviations[i], ...sizes));
    const range = { type: "range", min: -reach, max: reach, step: "any", value: 0 };
    sliders.push(html("input", { ...range, "aria-label": `weight of eigenface ${i + 1}` }));
    readouts.push(html("output"));
    byId("mixers").append(tile(
      eigenfacePicture(i),
      html("b", {}, `eigenface ${i + 1}`),
      line(`${percent(data.explained[i])} of variance`),
      sliders[i],
      line("weight ", readouts[i]),
    ));
  }

  function mix() {
    const weights = sliders.map((slider) => slider.valueAsNumber);
    weights.forEach((weight, i) => { readouts[i].textContent = decimal(weight, 1); });
    paint(byId("mixed"), blend(weights));
  }

  // The list's first option is nobody, whose weights are all 0.
  const chosenFace = () => realFaces[choice.selectedIndex - 1];

  function showChosenFace() {
    const face = chosenFace();
    byId("real").replaceChildren(...(face ? [tile(photo(face), named(face.name))] : []));
  }

  function setSliders() {
    sliders.forEach((slider, i) => { slider.value = chosenFace()?.weights[i] ?? 0; });
    showChosenFace();
    mix();
  }

  function optionsFor(label, faces) {
    return html("optgroup", { label }, ...faces.map((face) => html("option", {}, isolated(face.name))));
  }

  choice.append(optionsFor("test", testsWithFaces), optionsFor("training", data.faces));
  choice.addEventListener("input", setSliders);
  byId("reset").addEventListener("click", () => {
    choice.selectedIndex = 0;
    setSliders();
  });
  for (const slider of sliders) {
    // Once a slider has been moved, the weights are no longer those of the face in the list.
    slider.addEventListener("input", () => {
      choice.selectedIndex = 0;
      showChosenFace();
    });
  }
  drive([choice, ...sliders], mix);

  drive([], () => {
    const top = roundUp(data.explained[0]);
    const asPercent = (share) => `${short(100 * share)}%`;
    const scales = axes(byId("spectrum"), data.k, [0, top / 2, top], asPercent, "eigenface");
    bars(byId("spectrum"), scales, data.explained, "first", -0.4, 0.8);
  });
}

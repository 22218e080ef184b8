// Part 1: each person's pictures, and the mean face.
{
  byId("doubts").hidden = data.doubts.length === 0;
  byId("doubt-list").append(...data.doubts.map((doubt) => html("li", {}, named(doubt))));
  paint(byId("mean"), meanFace);

  const people = [...new Set([...data.faces, ...data.tests].map((face) => face.person))];
  byId("person").append(...people.map((person) => html("option", {}, isolated(person))));

  const pictureTile = (face, role) => tile(photo(face), line(named(face.name)), line(role));

  drive([byId("person")], () => {
    const isTheirs = (face) => face.person === people[byId("person").selectedIndex];
    const training = data.faces.filter(isTheirs).map((face) => pictureTile(face, "training"));
    const tests = data.tests.filter(isTheirs).map((face) => pictureTile(face, html("b", {}, "test")));
    for (const test of tests) test.classList.add("test");
    byId("pictures").replaceChildren(...training, ...tests);
  });
}

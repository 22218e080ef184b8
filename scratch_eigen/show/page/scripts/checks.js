// Part 7: the checks on the solver, and the command that made the page.
{
  const { bound, promise, results } = data.checks;
  byId("promise").textContent = promise;
  for (const [name, { error, passed }] of Object.entries(results)) {
    const [size, limit] = [error, bound].map((x) => x.toExponential(1));
    byId(name).className = passed ? "good" : "bad failed";
    byId(name).textContent = passed
      ? `✓ passed: ${size} is within the bound of ${limit}`
      : `✗ failed: ${size} is over the bound of ${limit}`;
  }
  byId("select").addEventListener("click", () => getSelection().selectAllChildren(byId("command")));
}

/** Runs steps in a simulated world. Gives the result, and the prompts that were answered on the way. */
export async function doAnswering(world, agent, steps, yes = true) {
  const asked = [];
  let reply;
  void agent.do(steps).then((value) => (reply = value));
  while (!reply) {
    await world.clock.advance(500);
    if (!world.prompt()) continue;
    asked.push(world.prompt());
    await world.answer(yes);
  }
  return { ...reply.result, asked, risks: asked.map(({ risk }) => risk) };
}

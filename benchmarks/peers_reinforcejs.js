// Steps a second for REINFORCEjs's TDAgent: Q-learning with no planning. See beside_reinforcejs in lab.py.
// maze[state][action] is [next state, reward, ending]. TDAgent has no endings, so the goal is one more state.
function tdAgentSpeed(maze, episodes) {
  const goal = maze.length;
  const allowed = [...maze.map((row) => row.map((_, action) => action)), [0]];
  const env = {
    getNumStates: () => goal + 1,
    getMaxNumActions: () => Math.max(...allowed.map((actions) => actions.length)),
    allowedActions: (state) => allowed[state],
  };
  const began = performance.now();
  let steps = 0;
  while (performance.now() < began + 1000) {
    const agent = new RL.TDAgent(env, { update: "qlearn", alpha: 0.5, gamma: 0.99, epsilon: 0.1, planN: 0 });
    for (let episode = 0; episode < episodes; episode++) {
      let state = 0;
      for (let step = 0; step < 1000 && state !== goal; step++, steps++) {
        const outcome = maze[state][agent.act(state)];
        agent.learn(outcome[1]);
        state = outcome[2] ? goal : outcome[0];
      }
      agent.act(state); // It learns from each step during the next one.
      agent.learn(0);
      agent.r0 = null;
    }
  }
  return (1000 * steps) / (performance.now() - began);
}

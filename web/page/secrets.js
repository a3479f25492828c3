// A game's secret is in its random draws. Someone who has seen them is offered a new game.

import { warn, withdraw } from "lozenge/notices";
import * as player from "lozenge/player";

/** @type {number | undefined} The seed whose draws have been on show. */
let seen;

/** Takes note of a run whose variables can be seen. */
export function notice() {
  if (player.state?.has_drawn) seen = player.seed;
  withdraw("secret");
}

/** For the start of Just play. A run that has not begun has nothing to lose, so it is not asked about. */
export async function protect() {
  const { state, seed } = player;
  if (!state || seed !== seen || player.isOver()) return;
  if (state.furthest === 1) return void (await player.restart(player.newSeed()));
  warn("secret", "You have seen this game's random values.", {
    async "New game"() {
      await player.restart(player.newSeed());
      await player.play();
    },
    "Carry on"() {},
  });
}

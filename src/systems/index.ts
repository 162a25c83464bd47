import type { GameSystem } from "../game/system.js";
import { basic } from "./basic/index.js";
import { fifth } from "./fifth/index.js";
import { percentile } from "./percentile/index.js";

/** No other file names a system. The first in the list is the default. */
export const SYSTEMS: readonly [GameSystem, ...GameSystem[]] = [basic, fifth, percentile];

import type { Rules } from "../../../game/system.js";
import type { Library } from "../entries.js";

export function libraryOf(_rules: Pick<Rules, "content">): Library {
  throw new Error("The library is not built yet.");
}

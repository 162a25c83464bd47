import type { Text } from "../text/language.js";

/** A patch gives a sheet new values. In a list, null, "", 0 or false removes an entry. */
export interface Patch {
  name?: string;
  hp?: number;
  max_hp?: number;
  temp_hp?: number;
  defense?: number;
  level?: number;
  xp?: number;
  coins?: string;
  stats?: Record<string, number | null>;
  attacks?: Record<string, string>;
  resources?: Record<string, string>;
  items?: Record<string, number>;
  conditions?: Record<string, boolean>;
  about?: string;
  extra?: Record<string, unknown>;
  dead?: boolean;
  /** Only a system's `shape` sets this, and no input can. */
  system?: { set: Record<string, unknown>; note: Text };
}

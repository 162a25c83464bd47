import { mergeSettings } from "../../src/campaign/settings.js";

/** Reads the settings of one header, with defaults in place of whatever is missing or wrong. */
export const parseSettings = (header, report = (..._problem) => {}) => mergeSettings([{ header, report }]);

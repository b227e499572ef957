export const MAX_SOURCE_BYTES = 20 * 1024 * 1024;
export const MAX_FILES = 5000;
export const MAX_GROUP_DEPTH = 1000;
export const MAX_INCLUDE_DEPTH = 64;
export const MAX_MACRO_DEPTH = 64;

/** Macros and repeated includes may add this many characters, and `EXPANSION_FACTOR` more for each one that is read. */
export const EXPANSION_ALLOWANCE = 200_000;
export const EXPANSION_FACTOR = 20;

export const TOO_DEEP = `Groups nest more than ${MAX_GROUP_DEPTH} deep, so the text of the inner ones is not read.`;

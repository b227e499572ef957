import type { Command } from 'commander';

/** In the order of the help text. */
export const commands: readonly ((program: Command) => void)[] = [];

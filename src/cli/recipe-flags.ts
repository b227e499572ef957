import { Option, type Command } from 'commander';
import { InputError } from '../system/errors';
import { RECIPE_NAMES, type RecipeName } from '../training/dataset/format';
import { matchaFlags } from './matcha-flags';
import { metaSciCapFlags } from './metascicap-flags';

/** The flags that one recipe adds. Those of `dataset` serve `train` too, which may make the dataset itself. */
type OwnFlags = () => { readonly dataset: readonly Option[]; readonly train: readonly Option[] };

const OWN_FLAGS: Readonly<Partial<Record<RecipeName, OwnFlags>>> = { matcha: matchaFlags, metascicap: metaSciCapFlags };

/** Adds `--recipe` and each recipe's own flags, which are refused without that recipe. */
export function addRecipeFlags(command: Command, stage: 'dataset' | 'train'): void {
  command.addOption(new Option('--recipe <name>', 'what to train (default: caption)').choices(RECIPE_NAMES));
  for (const recipe of RECIPE_NAMES) {
    const { dataset = [], train = [] } = OWN_FLAGS[recipe]?.() ?? {};
    const flags = stage === 'dataset' ? dataset : [...dataset, ...train];
    for (const flag of flags) {
      flag.description = `${recipe}: ${flag.description}`;
      command.addOption(flag);
    }
    command.hook('preAction', () => {
      const given = flags.find((flag) => command.getOptionValueSource(flag.attributeName()) === 'cli');
      if (given && command.getOptionValue('recipe') !== recipe) {
        throw new InputError(`${given.long} belongs to the ${recipe} recipe. Add --recipe ${recipe}.`);
      }
    });
  }
}

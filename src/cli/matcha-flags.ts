import { Option } from 'commander';
import { wholeNumber } from './long-run';

export function matchaFlags(): { dataset: Option[]; train: Option[] } {
  return {
    dataset: [
      new Option('--mixture <weights>', 'such as charts=3,maths=1 or paper,plans=10 (default: paper)'),
      new Option('--examples <count>', 'how many to make (default: four a step, or 4000)').argParser(wholeNumber(1)),
      new Option('--held-out <count>', 'generated charts for the comparison (default: 24)').argParser(wholeNumber(0)),
      new Option('--headers', 'draw each request into its picture, for Pix2Struct (default: as --from needs)'),
    ],
    train: [],
  };
}

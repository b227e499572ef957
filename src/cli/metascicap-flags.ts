import { InvalidArgumentError, Option } from 'commander';
import { VARIANTS } from '../training/metascicap/parts';
import { wholeNumber } from './long-run';

function share(text: string): number {
  if (/\d/.test(text) && Number(text) >= 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to below 1, such as 0.7.');
}

export function metaSciCapFlags(): { dataset: Option[]; train: Option[] } {
  return {
    dataset: [
      new Option('--normalize', 'put [NUM], [EQUATION] and [BRACKET] in the captions'),
      new Option('--single-panel', 'leave out figures with panels'),
    ],
    train: [
      new Option('--variant <name>', 'what the model reads (default: image-text)').choices(VARIANTS),
      new Option('--image-encoder <model>', 'a CLIP or ViT checkpoint (default: CLIP ViT-B/32)'),
      new Option('--text-encoder <model>', 'a BERT checkpoint (default: SciBERT)'),
      new Option('--decoder <model>', 'a GPT-2 checkpoint (default: DistilGPT-2 for image-text, else GPT-2)'),
      new Option('--text-dropout [share]', "drop this share of the text's states").preset('0.7').argParser(share),
      new Option('--epochs <count>', 'passes over the examples (default: 15)')
        .argParser(wholeNumber(1))
        .conflicts('steps'),
    ],
  };
}

import { centreOf, compose, rotation, scaling, translation } from '../geometry';
import { CAPITAL_HEIGHT, estimatedWidth, SCRIPT_SIZE } from '../text/metrics';
import type { Colour, Mark, Scene, SceneText } from '../types';
import { symbolCode } from './encodings';

const RISE = { '^': 0.4, _: -0.15 };
const OPACITY_STEPS = 20;

export type Sketch = Omit<Scene, 'exact' | 'images'>;

/** A PDF file of a scene's marks and texts, for pictures that nothing else here can draw. Texts are set in Helvetica. */
export function pdfOfScene({ width, height, marks, texts }: Sketch): Buffer {
  const content = [
    `1 0 0 -1 0 ${numbers(height)} cm 1 j`,
    ...marks.map(markOperations),
    ...texts.map(textOperations),
  ].join('\n');
  const opacities = Array.from(
    { length: OPACITY_STEPS + 1 },
    (_, step) => `/f${step}<</ca ${step / OPACITY_STEPS}>>/s${step}<</CA ${step / OPACITY_STEPS}>>`,
  );
  const fonts =
    '/Text<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>/Sign<</Type/Font/Subtype/Type1/BaseFont/Symbol>>';
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${numbers(width, height)}]/Contents 4 0 R/Resources<</Font<<${fonts}>>/ExtGState<<${opacities.join('')}>>>>>>`,
    `<</Length ${content.length}>>stream\n${content}\nendstream`,
  ];
  // PDFium rebuilds the missing table of cross references.
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer<</Root 1 0 R>>\n%%EOF\n`, 'latin1');
}

function numbers(...values: readonly number[]): string {
  return values.map((value) => value.toFixed(3)).join(' ');
}

function rgb(colour: Colour): string {
  return numbers(...[...Buffer.from(colour.slice(1), 'hex')].map((part) => part / 255));
}

function markOperations({ outlines, fill, stroke, clip }: Mark): string {
  const step = (opacity: number): number => Math.ceil(opacity * OPACITY_STEPS);
  return [
    'q',
    clip ? `${numbers(clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top)} re W n` : '',
    fill ? `${rgb(fill.colour)} rg /f${step(fill.opacity)} gs` : '',
    stroke
      ? `${rgb(stroke.colour)} RG /s${step(stroke.opacity)} gs ${numbers(stroke.width)} w [${numbers(...stroke.dash)}] 0 d`
      : '',
    ...outlines.map(
      ({ points, closed }) =>
        points.map((point, i) => `${numbers(...point)} ${i ? 'l' : 'm'}`).join(' ') + (closed ? ' h' : ''),
    ),
    fill && stroke ? 'B*' : fill ? 'f*' : 'S',
    'Q',
  ].join(' ');
}

function textOperations({ text, box, angle, size, colour }: SceneText): string {
  const parts = [...text.matchAll(/([_^])\{([^}]*)\}|[^]/gu)].map(([whole, sign, script]) => ({
    text: script ?? whole,
    size: sign ? SCRIPT_SIZE : 1,
    rise: sign ? RISE[sign as keyof typeof RISE] : 0,
  }));
  const width = parts.reduce((sum, part) => sum + estimatedWidth(part.text) * part.size, 0);
  const centred = compose(compose(translation(...centreOf(box)), rotation(angle)), scaling(size, -size));
  const matrix = compose(centred, translation(-width / 2, -CAPITAL_HEIGHT / 2));
  const glyphs = parts.flatMap((part) =>
    [...part.text].map((character) => {
      const latin = character.charCodeAt(0) < 0x100;
      const code = latin ? character.charCodeAt(0) : (symbolCode(character) ?? 0x20);
      return `/${latin ? 'Text' : 'Sign'} ${part.size} Tf ${part.rise} Ts <${code.toString(16).padStart(2, '0')}> Tj`;
    }),
  );
  return `BT ${rgb(colour)} rg ${numbers(...matrix)} Tm ${glyphs.join(' ')} ET`;
}

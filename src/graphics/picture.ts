import { decode } from '../paper/encoding';
import { mask, unmask } from '../paper/mask';
import type { GraphicFile } from '../paper/types';
import { InputError } from '../system/errors';
import type { Access } from './access';
import { darken, draw } from './draw';
import { loadFigureFile, type FigureFile } from './figure-file';
import { sceneOf, type Painting } from './painting';
import { withPage } from './pdf/page';
import { paintingOfPdf } from './pdf/painting';
import { renderPage } from './pdf/render';
import { bitmapSize, drawsSvgText, rasterise } from './raster';
import { parseSvg, selfContained } from './svg/document';
import { paintingOfSvg, sizeOfSvg } from './svg/painting';
import { isOverlay, readOverlay, type Overlay } from './tex/overlay';
import { isPgfPicture, paintingOfPgf } from './tex/pgf';
import type { Pixels } from './types';
import { viewOf } from './view';

/** What the paper shows of a figure file, whatever its format. */
export interface Picture {
  /** Present when the file is TikZ, which only TeX can draw. */
  readonly source?: string;
  paint(): Promise<Painting>;
  render(edge: number): Promise<Pixels>;
}

export async function openPicture(file: GraphicFile, access: Access): Promise<Picture> {
  const figure = await loadFigureFile(file.path, access);
  if (figure.format === 'svg') return svgPicture(figure, file);
  if (figure.format !== 'tex') return plainPicture(figure, file);
  const { text } = decode(figure.bytes);
  const source = unmask(mask(text));
  if (isPgfPicture(source)) {
    const painting = paintingOfPgf(source);
    return { paint: async () => painting, render: (edge) => draw(figure.name, sceneOf(painting), edge) };
  }
  if (isOverlay(source)) return overlayPicture(figure.name, readOverlay(file, source, access), access);
  return tikzPicture(figure.name, text, file, access);
}

function plainPicture(figure: FigureFile, file: GraphicFile): Picture {
  if (figure.format === 'pdf') {
    return {
      paint: () => paintingOfPdf(figure, file),
      render: (edge) => withPage(figure, file, (page) => renderPage(page, edge)),
    };
  }
  return {
    async paint() {
      const { width, height } = viewOf(file, ...(await bitmapSize(figure)));
      return {
        width,
        height,
        runs: [],
        labels: [],
        marks: [],
        images: [{ left: 0, top: 0, right: width, bottom: height }],
      };
    },
    render: async (edge) => rasterise(figure, file, await bitmapSize(figure), edge),
  };
}

function svgPicture(figure: FigureFile, file: GraphicFile): Picture {
  const { text } = decode(figure.bytes);
  const document = parseSvg(figure.name, text);
  const size = sizeOfSvg(document);
  const paint = async (): Promise<Painting> => paintingOfSvg(figure.name, document, viewOf(file, ...size));
  return {
    paint,
    async render(edge) {
      const pixels = await rasterise({ ...figure, bytes: Buffer.from(selfContained(text)) }, file, size, edge);
      if (await drawsSvgText()) return pixels;
      return darken(
        pixels,
        await draw(figure.name, { ...sceneOf({ ...(await paint()), labels: [] }), marks: [] }, edge),
      );
    },
  };
}

async function overlayPicture(name: string, { layers, labelsOn }: Overlay, access: Access): Promise<Picture> {
  const pictures: Picture[] = [];
  for (const layer of layers) pictures.push(plainPicture(await loadFigureFile(layer.path, access), layer));
  const paint = async (): Promise<Painting> => {
    const [first, ...others] = await Promise.all(pictures.map((picture) => picture.paint()));
    if (!first) throw new InputError(`${name} names no graphic. Export the figure again.`);
    return {
      ...first,
      labels: labelsOn(first.width, first.height),
      marks: [first, ...others].flatMap(({ marks }) => marks),
      images: [first, ...others].flatMap(({ images }) => images),
    };
  };
  return {
    paint,
    async render(edge) {
      const { width, height, labels } = await paint();
      let pixels: Pixels | undefined;
      for (const picture of pictures) pixels = darken(await picture.render(edge), pixels);
      const longest = pixels ? Math.max(pixels.width, pixels.height) : edge;
      return darken(await draw(name, { width, height, marks: [], texts: labels }, longest), pixels);
    },
  };
}

/** A standalone TikZ file is often compiled to a PDF beside it. */
function tikzPicture(name: string, source: string, file: GraphicFile, access: Access): Picture {
  const compiled = async (): Promise<Picture> => {
    const pdf = file.path.replace(/\.\w+$/, '.pdf');
    if (access.modified(pdf) !== null) return plainPicture(await loadFigureFile(pdf, access), file);
    throw new InputError(`${name} is TikZ source, which only TeX can draw. Its words and data are still read.`);
  };
  return {
    source,
    paint: async () => (await compiled()).paint(),
    render: async (edge) => (await compiled()).render(edge),
  };
}

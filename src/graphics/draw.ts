import { withPage } from './pdf/page';
import { renderPage } from './pdf/render';
import { pdfOfScene, type Sketch } from './pdf/write';
import type { Pixels } from './types';

/** Draws marks and texts, `edge` pixels along the longer side. `name` is the figure's, for messages. */
export function draw(name: string, sketch: Sketch, edge: number): Promise<Pixels> {
  return withPage({ name, format: 'pdf', bytes: pdfOfScene(sketch) }, { path: name }, (page) => renderPage(page, edge));
}

/** Lays one picture on white over another, as ink over ink. Their sizes may differ by a rounding. */
export function darken(pixels: Pixels, other: Pixels | undefined): Pixels {
  if (!other) return pixels;
  const rgb = Uint8Array.from(pixels.rgb);
  const rowLength = 3 * Math.min(pixels.width, other.width);
  for (let y = 0; y < Math.min(pixels.height, other.height); y++) {
    for (let x = 0; x < rowLength; x++) {
      const at = 3 * y * pixels.width + x;
      rgb[at] = Math.min(rgb[at] ?? 255, other.rgb[3 * y * other.width + x] ?? 255);
    }
  }
  return { ...pixels, rgb };
}

import * as vscode from 'vscode';

/** A hover opens about 250 pixels tall, and must show the words too. */
const MOST_HEIGHT = 125;
const MOST_WIDTH = 360;
const ROW_WIDTH = 600;
/** VS Code cuts a part of a hover at 100,000. */
const ROW_CHARACTERS = 99_000;
/** In base64: enough for a PNG's header, or for a JPEG's up to its size. */
const HEADER_CHARACTERS = 1024;
const JPEG_FRAMES = [0xc0, 0xc1, 0xc2];

/** Data URIs side by side. As HTML, since a Markdown image's address is parsed and sent several times over. */
export function thumbnailRows(dataUris: readonly string[]): vscode.MarkdownString[] {
  const mostWidth = Math.min(MOST_WIDTH, ROW_WIDTH / dataUris.length);
  const rows: string[] = [];
  for (const uri of dataUris) {
    const image = `<img src="${uri}" height="${Math.ceil(Math.min(MOST_HEIGHT, mostWidth * tallnessOf(uri)))}">`;
    const fits = (rows.at(-1)?.length ?? Infinity) + image.length < ROW_CHARACTERS;
    rows.push(fits ? `${rows.pop()} &nbsp; ${image}` : image);
  }
  return rows.map((row) => Object.assign(new vscode.MarkdownString(`<p>${row}</p>`), { supportHtml: true }));
}

/** Height over width. */
function tallnessOf(dataUri: string): number {
  const start = dataUri.indexOf(',') + 1;
  const header = Buffer.from(dataUri.slice(start, start + HEADER_CHARACTERS), 'base64');
  if (dataUri.startsWith('data:image/png')) return header.readUInt32BE(20) / header.readUInt32BE(16);
  for (let at = 2; at + 9 <= header.length; at += 2 + header.readUInt16BE(at + 2)) {
    if (JPEG_FRAMES.includes(header.readUInt8(at + 1)))
      return header.readUInt16BE(at + 5) / header.readUInt16BE(at + 7);
  }
  return 1;
}

import type * as vscode from 'vscode';
import type { FigureReader } from '../chart/types';
import type { GraphicsEngine } from '../engine/graphics-client';
import { confinement } from './papers';

/** Loads the graphics engine when the first figure is read, which keeps it out of activation. */
export class LazyReader implements FigureReader, vscode.Disposable {
  #engine: Promise<GraphicsEngine> | undefined;

  readonly read: FigureReader['read'] = async (...args) => (await this.#loaded()).read(...args);
  readonly sheet: FigureReader['sheet'] = async (...args) => (await this.#loaded()).sheet(...args);
  readonly thumbnail: FigureReader['thumbnail'] = async (...args) => (await this.#loaded()).thumbnail(...args);

  dispose(): void {
    void this.#engine?.then((engine) => engine.dispose());
  }

  #loaded(): Promise<GraphicsEngine> {
    return (this.#engine ??= import('../engine/graphics-client').then(
      ({ GraphicsEngine }) => new GraphicsEngine({ confinedTo: confinement }),
    ));
  }
}

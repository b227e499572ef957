import type * as vscode from 'vscode';
import type { FigureReader } from '../chart/types';
import type { Cards } from './card';
import type { Drafting } from './drafting';
import type { Models } from './models';
import type { Papers } from './papers';

/** What the features share. All of it lives as long as the extension. */
export interface Services {
  readonly log: vscode.LogOutputChannel;
  readonly papers: Papers;
  readonly reader: FigureReader;
  readonly models: Models;
  readonly drafting: Drafting;
  readonly cards: Cards;
}

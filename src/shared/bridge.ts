import type { CommandId } from './commands.ts';
import type { CallName, EngineEvent } from './contract/index.ts';
import type { Outcome } from './errors.ts';

export type MenuEntry =
  | { type: 'separator' }
  | { type: 'item'; id: string; label: string; accelerator?: string; enabled?: boolean; checked?: boolean }
  | { type: 'submenu'; label: string; entries: MenuEntry[] };

/** In the page's pixels, from the top left corner of the window's content. */
export interface MenuPosition {
  x: number;
  y: number;
}

/**
 * What the desktop app's preload puts at `window.tessera`. In a browser it is absent, and the page talks to
 * the loopback server: `POST api/<call name>` with a JSON body answers with an `Outcome`, and `GET api/events`
 * is a stream of server-sent `EngineEvent`s. A cookie set by the first page load carries the token.
 */
export interface DesktopBridge {
  call(name: CallName, input: unknown): Promise<Outcome<unknown>>;
  onEvent(listener: (event: EngineEvent) => void): () => void;
  /** Fires when the user picks an entry of the application menu. */
  onCommand(listener: (command: CommandId) => void): () => void;
  /** Resolves to the id of the chosen item, or null. */
  showMenu(entries: MenuEntry[], at: MenuPosition): Promise<string | null>;
  chooseFolder(title: string): Promise<string | null>;
  chooseFile(title: string): Promise<string | null>;
  /** The path of a dropped file or folder. */
  pathOf(file: File): string;
  showInFolder(photoId: number): Promise<Outcome<void>>;
  openWithDefaultApp(photoId: number): Promise<Outcome<void>>;
  copyToClipboard(photoId: number): Promise<Outcome<void>>;
  startDrag(photoIds: number[]): void;
}

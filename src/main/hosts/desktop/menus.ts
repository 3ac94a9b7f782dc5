import { type BrowserWindow, type ContextMenuParams, Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuEntry, MenuPosition } from '../../../shared/bridge.ts';
import { type Command, type CommandId, type CommandMenu, commands } from '../../../shared/commands.ts';
import { passOnGesture } from './gesture.ts';

type Item = MenuItemConstructorOptions;

const separator: Item = { type: 'separator' };
const group = (...roles: Item['role'][]): Item[] =>
  roles.length > 0 ? [separator, ...roles.map((role) => ({ role }))] : [];
/** A single & would mark a mnemonic, and vanish from "Mum & Dad". */
const literal = (label: string) => label.replaceAll('&', '&&');

/** The page handles every key itself, so the menu only shows keys and reports clicks. */
export function setApplicationMenu(run: (command: CommandId) => void): void {
  const isMac = process.platform === 'darwin';

  function item(id: CommandId): Item {
    const { label, key }: Command = commands[id];
    // macOS binds every key that a menu shows, and a plain letter must stay free for typing.
    const accelerator = isMac && !key?.includes('CmdOrCtrl') ? undefined : key;
    return { id, label: literal(label), accelerator, registerAccelerator: false, click: () => run(id) };
  }
  function entries(id: CommandId): Item[] {
    if ((id === 'settings' || id === 'about') && isMac) return [];
    // Without the cut and paste roles, text fields on macOS lose those keys.
    const items: Item[] = id === 'copy' ? [{ role: 'cut' }, item(id), { role: 'paste' }] : [item(id)];
    return (commands[id] as Command).startsGroup ? [separator, ...items] : items;
  }
  function menu(name: CommandMenu, ...last: Item['role'][]): Item {
    const ids = (Object.keys(commands) as CommandId[]).filter((id) => commands[id].menu === name);
    return { label: `&${name}`, submenu: [...ids.flatMap(entries), ...group(...last)] };
  }

  const macMenu: Item = {
    label: 'Tessera',
    submenu: [
      item('about'),
      separator,
      item('settings'),
      ...group('services'),
      ...group('hide', 'hideOthers', 'unhide'),
      ...group('quit'),
    ],
  };
  const common = [
    menu('Edit'),
    menu('View', 'reload', 'togglefullscreen'),
    menu('Photo'),
    menu('Cull'),
    menu('Search'),
  ];
  const template: Item[] = isMac
    ? [macMenu, menu('File', 'close'), ...common, { role: 'windowMenu' }, { ...menu('Help'), role: 'help' }]
    : [menu('File', 'quit'), ...common, menu('Help')];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

/** Electron takes whole pixels of the window, and without them opens a menu at the pointer, wherever that rests. */
function inWindowPixels({ webContents }: BrowserWindow, { x, y }: MenuPosition): MenuPosition {
  const scaled = (value: number) => Math.max(0, Math.round(value * webContents.getZoomFactor()));
  return { x: scaled(x), y: scaled(y) };
}

export async function showContextMenu(
  window: BrowserWindow,
  entries: MenuEntry[],
  at: MenuPosition,
): Promise<string | null> {
  const choice = Promise.withResolvers<string | null>();
  const toItem = (entry: MenuEntry): Item => {
    if (entry.type === 'separator') return separator;
    if (entry.type === 'submenu') return { label: literal(entry.label), submenu: entry.entries.map(toItem) };
    const { id, label, accelerator, enabled = true, checked } = entry;
    return {
      label: literal(label),
      enabled,
      registerAccelerator: false,
      click: () => choice.resolve(id),
      ...(accelerator && { accelerator }),
      ...(checked !== undefined && { type: 'checkbox', checked }),
    };
  };
  // A menu can report that it has closed just before it reports the click that closed it.
  const callback = () => void setTimeout(choice.resolve, 50, null);
  Menu.buildFromTemplate(entries.map(toItem)).popup({ window, ...inWindowPixels(window, at), callback });
  const chosen = await choice.promise;
  if (chosen !== null) await passOnGesture(window.webContents);
  return chosen;
}

/** Electron has no menu of its own for text. */
export function showTextMenu(window: BrowserWindow, { isEditable, x, y, menuSourceType }: ContextMenuParams): void {
  const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
  Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window, x, y, sourceType: menuSourceType });
}

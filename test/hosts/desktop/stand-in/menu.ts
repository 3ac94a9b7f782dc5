import { assertReady, desk } from './desk.ts';
import type { KeyPress } from './renderer.ts';
import { windows } from './window.ts';

type Item = Electron.MenuItemConstructorOptions;

/** The roles that edit, with the keys that Electron gives them. */
const EDITING_ROLES: Record<string, string> = {
  cut: 'CmdOrCtrl+X',
  copy: 'CmdOrCtrl+C',
  paste: 'CmdOrCtrl+V',
  selectAll: 'CmdOrCtrl+A',
};

/** The items of a menu and of its submenus. */
export function itemsOf(template: Item[]): Item[] {
  return template.flatMap((item) => [item, ...(Array.isArray(item.submenu) ? itemsOf(item.submenu) : [])]);
}

/** What the user reads. A single & marks a mnemonic, and is not shown. */
const textOf = ({ label, role }: Item) => label?.replace(/&(.)/g, '$1') ?? role;

export function choose({ role, click }: Item): void {
  if (role && role in EDITING_ROLES) void windows[0].webContents.edit(role);
  else click?.({} as Electron.MenuItem, undefined, {});
}

/** A key that the page leaves alone goes to the application menu. macOS knows nothing of `registerAccelerator`. */
export function offerKeyToMenu({ key, ctrlKey, metaKey, shiftKey }: KeyPress): void {
  const isMac = process.platform === 'darwin';
  const modifiers = `${(isMac ? metaKey : ctrlKey) ? 'CmdOrCtrl+' : ''}${shiftKey ? 'Shift+' : ''}`;
  const pressed = modifiers + (key.length === 1 ? key.toUpperCase() : key);
  const item = itemsOf(desk.applicationMenu).find(({ role = '', accelerator, registerAccelerator }) =>
    isMac ? (accelerator ?? EDITING_ROLES[role]) === pressed : accelerator === pressed && registerAccelerator !== false,
  );
  if (item) choose(item);
}

export class Menu implements Pick<Electron.Menu, 'popup'> {
  template: Item[] = [];

  static buildFromTemplate(template: Item[]): Menu {
    for (const { label, role, type, accelerator = '' } of itemsOf(template)) {
      if (!label && !role && type !== 'separator') throw new TypeError('A menu item needs a label, a role or a type');
      if (/[^ -~]/.test(accelerator)) throw new TypeError(`An accelerator must be ASCII: ${accelerator}`);
    }
    return Object.assign(new Menu(), { template });
  }

  static setApplicationMenu(menu: Menu): void {
    assertReady('Menu');
    desk.applicationMenu = menu.template;
  }

  popup({ x = -1, y = -1, callback }: Electron.PopupOptions = {}): void {
    if (!Number.isInteger(x) || !Number.isInteger(y))
      throw new TypeError('Error processing argument: conversion failure');
    const items = itemsOf(this.template).filter(({ type }) => type !== 'separator');
    desk.popups.push({
      at: x === -1 || y === -1 ? 'the pointer' : { x, y },
      labels: items.map(textOf),
      ticked: items.filter(({ checked }) => checked).map(textOf),
    });
    const chosen = items.find((item) => textOf(item) === desk.nextMenuLabel && item.enabled !== false);
    desk.nextMenuLabel = undefined;
    // The less helpful of the two orders: closed first, clicked afterwards.
    callback?.();
    if (chosen) setImmediate(choose, chosen);
  }
}

import { type BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuEntry } from '../../shared/bridge.ts';
import { type Command, type CommandId, type CommandMenu, commands } from '../../shared/commands.ts';

type Item = MenuItemConstructorOptions;

const separator: Item = { type: 'separator' };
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
  const placedByHand: CommandId[] = ['settings', 'undo', 'redo', 'copy'];
  const itemsOf = (menu: CommandMenu) =>
    (Object.keys(commands) as CommandId[])
      .filter((id) => commands[id].menu === menu && !placedByHand.includes(id))
      .map(item);
  const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));
  const groups = (...lists: Item[][]) =>
    lists.filter((list) => list.length > 0).flatMap((list, index) => (index > 0 ? [separator, ...list] : list));

  const settings = [item('settings')];
  const macMenu = groups(
    roles('about'),
    settings,
    roles('services'),
    roles('hide', 'hideOthers', 'unhide'),
    roles('quit'),
  );
  // Without the cut and paste roles, text fields on macOS lose those keys.
  const clipboard = [...roles('cut'), item('copy'), ...roles('paste')];
  const template: Item[] = [
    ...(isMac ? [{ label: 'Tessera', submenu: macMenu }] : []),
    { label: '&File', submenu: groups(itemsOf('File'), isMac ? [] : settings, roles(isMac ? 'close' : 'quit')) },
    { label: '&Edit', submenu: groups([item('undo'), item('redo')], clipboard, itemsOf('Edit')) },
    { label: '&View', submenu: groups(itemsOf('View'), roles('reload', 'togglefullscreen')) },
    { label: '&Photo', submenu: itemsOf('Photo') },
    { label: '&Search', submenu: itemsOf('Search') },
    ...(isMac ? roles('windowMenu') : []),
    { label: '&Help', role: 'help', submenu: groups(itemsOf('Help'), isMac ? [] : roles('about')) },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

export function showContextMenu(window: BrowserWindow, entries: MenuEntry[]): Promise<string | null> {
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
  Menu.buildFromTemplate(entries.map(toItem)).popup({ window, callback });
  return choice.promise;
}

/** Electron has no menu of its own for text. */
export function showTextMenu(window: BrowserWindow, isEditable: boolean): void {
  const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
  Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
}

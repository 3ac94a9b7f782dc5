export type CommandMenu = 'File' | 'Edit' | 'View' | 'Photo' | 'Search' | 'Help';

export interface Command {
  label: string;
  menu: CommandMenu;
  /** In Electron's accelerator notation. The page handles the key itself; menus only show it. */
  key?: string;
}

/** The one list behind the application menu, the context menus, the keys and the `?` sheet. */
export const commands = {
  addFolder: { label: 'Add folder…', menu: 'File', key: 'CmdOrCtrl+O' },
  exportPhotos: { label: 'Export…', menu: 'File', key: 'CmdOrCtrl+E' },
  settings: { label: 'Settings…', menu: 'File', key: 'CmdOrCtrl+,' },
  undo: { label: 'Undo', menu: 'Edit', key: 'CmdOrCtrl+Z' },
  redo: { label: 'Redo', menu: 'Edit', key: 'CmdOrCtrl+Shift+Z' },
  copy: { label: 'Copy', menu: 'Edit', key: 'CmdOrCtrl+C' },
  selectAll: { label: 'Select all', menu: 'Edit', key: 'CmdOrCtrl+A' },
  back: { label: 'Back', menu: 'View', key: 'Alt+Left' },
  forward: { label: 'Forward', menu: 'View', key: 'Alt+Right' },
  findSimilar: { label: 'Find similar', menu: 'Search', key: 'S' },
  findLayout: { label: 'Find similar layout', menu: 'Search', key: 'Y' },
  searchRegion: { label: 'Search a region', menu: 'Search', key: 'R' },
  findContaining: { label: 'Find photos containing this', menu: 'Search', key: 'C' },
  moreLike: { label: 'More like this', menu: 'Search', key: 'M' },
  lessLike: { label: 'Less like this', menu: 'Search', key: 'L' },
  notSure: { label: 'Not sure about this', menu: 'Search', key: 'N' },
  shortcuts: { label: 'Keyboard shortcuts', menu: 'Help', key: '?' },
} as const satisfies Record<string, Command>;

export type CommandId = keyof typeof commands;

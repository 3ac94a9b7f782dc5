export type CommandMenu = 'File' | 'Edit' | 'View' | 'Photo' | 'Cull' | 'Search' | 'Help';

export interface Command {
  label: string;
  menu: CommandMenu;
  /** In Electron's accelerator notation. The page handles the key itself; menus only show it. */
  key?: string;
  /** A menu draws a line above this command. */
  startsGroup?: boolean;
}

/** The one list behind the application menu, the context menus, the keys and the `?` sheet. */
export const commands = {
  addFolder: { label: 'Add folder…', menu: 'File', key: 'CmdOrCtrl+O' },
  importPhotos: { label: 'Import from a card or folder…', menu: 'File', key: 'CmdOrCtrl+I' },
  newAlbum: { label: 'New album…', menu: 'File' },
  newAlbumFolder: { label: 'New folder of albums…', menu: 'File' },
  exportPhotos: { label: 'Export…', menu: 'File', key: 'CmdOrCtrl+E', startsGroup: true },
  writeSidecars: { label: 'Write XMP sidecars', menu: 'File' },
  settings: { label: 'Settings…', menu: 'File', key: 'CmdOrCtrl+,', startsGroup: true },

  undo: { label: 'Undo', menu: 'Edit', key: 'CmdOrCtrl+Z' },
  redo: { label: 'Redo', menu: 'Edit', key: 'CmdOrCtrl+Shift+Z' },
  copy: { label: 'Copy', menu: 'Edit', key: 'CmdOrCtrl+C', startsGroup: true },
  selectAll: { label: 'Select all', menu: 'Edit', key: 'CmdOrCtrl+A' },

  back: { label: 'Back', menu: 'View', key: 'Alt+Left' },
  forward: { label: 'Forward', menu: 'View', key: 'Alt+Right' },
  years: { label: 'Years', menu: 'View', key: 'Shift+Y' },
  toSort: { label: 'To sort', menu: 'View', key: 'Shift+S' },
  reviewSuggestions: { label: 'Review suggestions…', menu: 'View', key: 'V' },
  zoomIn: { label: 'Zoom in', menu: 'View', key: '=', startsGroup: true },
  zoomOut: { label: 'Zoom out', menu: 'View', key: '-' },
  actualSize: { label: 'Actual size', menu: 'View', key: 'Z' },
  toggleSidebar: { label: 'Sidebar', menu: 'View', key: 'B', startsGroup: true },
  toggleDetails: { label: 'Details', menu: 'View', key: 'I' },
  toggleMap: { label: 'Narrow by map', menu: 'View', key: 'Shift+M' },
  toggleFaces: { label: 'Faces in the viewer', menu: 'View', key: 'Shift+P' },
  toggleSearchPanel: { label: 'Search by example', menu: 'View', key: 'E' },
  fullScreen: { label: 'View full screen', menu: 'View', key: 'Shift+F', startsGroup: true },
  slideshow: { label: 'Slideshow', menu: 'View', key: 'P' },

  openPhoto: { label: 'View photo', menu: 'Photo', key: 'Enter' },
  favourite: { label: 'Favourite', menu: 'Photo', key: 'F', startsGroup: true },
  tag: { label: 'Tag…', menu: 'Photo', key: 'T' },
  teachByBox: { label: 'Teach a tag by a box…', menu: 'Photo', key: 'Shift+R' },
  addToAlbum: { label: 'Add to album…', menu: 'Photo', key: 'A' },
  removeFromAlbum: { label: 'Remove from album', menu: 'Photo', key: 'Backspace' },
  makeAlbumCover: { label: 'Make the album’s cover', menu: 'Photo', key: 'Shift+C', startsGroup: true },
  moveEarlier: { label: 'Move earlier in the album', menu: 'Photo', key: 'Alt+Shift+Left' },
  moveLater: { label: 'Move later in the album', menu: 'Photo', key: 'Alt+Shift+Right' },
  moveFirst: { label: 'Move to the album’s start', menu: 'Photo', key: 'Alt+Shift+Home' },
  moveLast: { label: 'Move to the album’s end', menu: 'Photo', key: 'Alt+Shift+End' },
  rate0: { label: 'No rating', menu: 'Photo', key: '0', startsGroup: true },
  rate1: { label: '1 star', menu: 'Photo', key: '1' },
  rate2: { label: '2 stars', menu: 'Photo', key: '2' },
  rate3: { label: '3 stars', menu: 'Photo', key: '3' },
  rate4: { label: '4 stars', menu: 'Photo', key: '4' },
  rate5: { label: '5 stars', menu: 'Photo', key: '5' },
  turnLeft: { label: 'Turn left', menu: 'Photo', key: '[', startsGroup: true },
  turnRight: { label: 'Turn right', menu: 'Photo', key: ']' },
  flipHorizontal: { label: 'Flip horizontally', menu: 'Photo' },
  flipVertical: { label: 'Flip vertically', menu: 'Photo' },
  describe: { label: 'Title and caption…', menu: 'Photo', key: 'Shift+I', startsGroup: true },
  changeDate: { label: 'Change the date…', menu: 'Photo', key: 'Shift+W' },
  setPlace: { label: 'Set the place…', menu: 'Photo', key: 'Shift+E' },
  placeByTrack: { label: 'Place by a GPX track…', menu: 'Photo' },
  revertCorrections: { label: 'Revert to what the file says', menu: 'Photo' },
  goToFolder: { label: 'Go to its folder', menu: 'Photo', key: 'G', startsGroup: true },
  showInFolder: { label: 'Show in folder', menu: 'Photo', key: 'Shift+G' },
  openWithDefaultApp: { label: 'Open with the default app', menu: 'Photo', key: 'O' },
  renamePhotos: { label: 'Rename…', menu: 'Photo', key: 'F2', startsGroup: true },
  moveToFolder: { label: 'Move to folder…', menu: 'Photo', key: 'Shift+V' },
  trash: { label: 'Move to trash', menu: 'Photo', key: 'Delete' },

  pick: { label: 'Pick', menu: 'Cull', key: 'K' },
  reject: { label: 'Reject', menu: 'Cull', key: 'X' },
  unflag: { label: 'No flag', menu: 'Cull', key: 'U' },
  labelRed: { label: 'Red label', menu: 'Cull', key: '6', startsGroup: true },
  labelYellow: { label: 'Yellow label', menu: 'Cull', key: '7' },
  labelGreen: { label: 'Green label', menu: 'Cull', key: '8' },
  labelBlue: { label: 'Blue label', menu: 'Cull', key: '9' },
  labelPurple: { label: 'Purple label', menu: 'Cull' },
  noLabel: { label: 'No label', menu: 'Cull' },
  compare: { label: 'Compare', menu: 'Cull', key: 'W', startsGroup: true },
  pickOnly: { label: 'Pick this and reject the rest', menu: 'Cull', key: 'Shift+K' },
  rejectStack: { label: 'Reject the whole stack', menu: 'Cull', key: 'Shift+X' },
  toggleStack: { label: 'Open or fold the stack', menu: 'Cull', key: 'Q', startsGroup: true },
  useAsStackCover: { label: 'Use as the stack’s cover', menu: 'Cull', key: 'Shift+Q' },
  stack: { label: 'Stack', menu: 'Cull', key: 'CmdOrCtrl+G' },
  unstack: { label: 'Unstack', menu: 'Cull', key: 'CmdOrCtrl+Shift+G' },
  foldStacks: { label: 'Fold bursts and stacks', menu: 'Cull' },
  hideRejected: { label: 'Hide the rejected', menu: 'Cull', key: 'H', startsGroup: true },
  trashRejected: { label: 'Move the rejected to the trash…', menu: 'Cull', key: 'CmdOrCtrl+Shift+X' },

  search: { label: 'Search', menu: 'Search', key: 'CmdOrCtrl+F' },
  findSimilar: { label: 'Find similar', menu: 'Search', key: 'S', startsGroup: true },
  findLayout: { label: 'Find similar layout', menu: 'Search', key: 'Y' },
  searchRegion: { label: 'Search a region', menu: 'Search', key: 'R' },
  findContaining: { label: 'Find the original', menu: 'Search', key: 'C' },
  addToCanvas: { label: 'Add a part to the canvas…', menu: 'Search' },
  moreLike: { label: 'More like this', menu: 'Search', key: 'M', startsGroup: true },
  lessLike: { label: 'Less like this', menu: 'Search', key: 'L' },
  notSure: { label: 'Not sure about this', menu: 'Search', key: 'N' },
  selectGood: { label: 'Select the good matches', menu: 'Search', key: 'Shift+A', startsGroup: true },
  moveDivider: { label: 'Good matches end here', menu: 'Search', key: 'Shift+D' },
  saveSearch: { label: 'Save search…', menu: 'Search', key: 'CmdOrCtrl+S' },
  saveAsTag: { label: 'Save as a tag that learns…', menu: 'Search', key: 'CmdOrCtrl+Shift+S' },

  shortcuts: { label: 'Keyboard shortcuts', menu: 'Help', key: '?' },
  about: { label: 'About Tessera', menu: 'Help', startsGroup: true },
} as const satisfies Record<string, Command>;

export type CommandId = keyof typeof commands;

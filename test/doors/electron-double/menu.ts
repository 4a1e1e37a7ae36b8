import type { MenuItemConstructorOptions as Item } from 'electron';

const ACCELERATOR = /^((CmdOrCtrl|Cmd|Alt|Shift)\+)+([A-Z\d[\]]|Left|Right)$/;
/** With CmdOrCtrl, on some platform. */
const KEYS_OF_ROLES: Record<string, string[]> = {
  appMenu: ['H', 'Q'],
  editMenu: ['Z', 'Shift+Z', 'Y', 'X', 'C', 'V', 'A'],
  windowMenu: ['M', 'W'],
  reload: ['R'],
  toggleDevTools: ['Shift+I'],
  resetZoom: ['0'],
  quit: ['Q'],
};

const flatten = (items: Item[]): Item[] =>
  items.flatMap((item) => [item, ...flatten((item.submenu ?? []) as Item[])]);

export class MenuDouble {
  readonly items: Item[];

  constructor(
    template: Item[],
    private readonly popups: MenuDouble[],
  ) {
    this.items = flatten(template);
    const taken = new Set<string>();
    for (const { label, role, type, accelerator } of this.items) {
      if (!label && !role && !type) throw new TypeError('A menu item needs a label, a role or a type');
      if (accelerator && !ACCELERATOR.test(accelerator))
        throw new Error(`${accelerator} is not an accelerator`);
      const keys = accelerator ? [accelerator] : KEYS_OF_ROLES[role ?? '']?.map((key) => `CmdOrCtrl+${key}`);
      for (const key of keys ?? []) {
        if (taken.has(key)) throw new Error(`${key} is taken twice`);
        taken.add(key);
      }
    }
  }

  popup() {
    this.popups.push(this);
  }

  /** By its shortcut or its label. */
  choose(name: string) {
    const item = this.items.find(({ accelerator, label }) => accelerator === name || label === name);
    if (!item?.click) throw new Error(`No item for ${name}`);
    (item.click as () => void)();
  }
}

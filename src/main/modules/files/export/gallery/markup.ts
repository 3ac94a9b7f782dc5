/** HTML that is safe to put into a page. Any other text is escaped on its way in. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Part = Markup | string | number | false | null | undefined | Part[];

function textOf(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(textOf).join('');
  return part || part === 0 ? String(part).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`) : '';
}

/** A template whose values stay text, in elements and in quoted attributes. */
export const html = (strings: TemplateStringsArray, ...parts: Part[]) =>
  new Markup(String.raw({ raw: strings }, ...parts.map(textOf)));

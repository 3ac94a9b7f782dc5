import { DOMParser, type Document, type Element, Node, XMLSerializer } from '@xmldom/xmldom';

const NAMESPACES = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  dc: 'http://purl.org/dc/elements/1.1/',
  xmp: 'http://ns.adobe.com/xap/1.0/',
  xmpDM: 'http://ns.adobe.com/xmp/1.0/DynamicMedia/',
  exif: 'http://ns.adobe.com/exif/1.0/',
  exifEX: 'http://cipa.jp/exif/1.0/',
  aux: 'http://ns.adobe.com/exif/1.0/aux/',
  tiff: 'http://ns.adobe.com/tiff/1.0/',
  photoshop: 'http://ns.adobe.com/photoshop/1.0/',
  lr: 'http://ns.adobe.com/lightroom/1.0/',
  digiKam: 'http://www.digikam.org/ns/1.0/',
  darktable: 'http://darktable.sf.net/',
  MicrosoftPhoto: 'http://ns.microsoft.com/photo/1.0/',
  mediapro: 'http://ns.iview-multimedia.com/mediapro/1.0/',
  acdsee: 'http://ns.acdsee.com/iptc/1.0/',
  'acdsee-rs': 'http://ns.acdsee.com/regions/',
  'mwg-rs': 'http://www.metadataworkinggroup.com/schemas/regions/',
  stArea: 'http://ns.adobe.com/xmp/sType/Area#',
  stDim: 'http://ns.adobe.com/xap/1.0/sType/Dimensions#',
  MP: 'http://ns.microsoft.com/photo/1.2/',
  MPReg: 'http://ns.microsoft.com/photo/1.2/t/Region#',
  Iptc4xmpCore: 'http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/',
  Iptc4xmpExt: 'http://iptc.org/std/Iptc4xmpExt/2008-02-29/',
};

type Prefix = keyof typeof NAMESPACES;
/** Named by its usual prefix. A file may use any other for the same namespace. */
export type Property = `${Prefix}:${string}`;

const EMPTY = `<?xpacket begin="\uFEFF" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="Tessera">
 <rdf:RDF xmlns:rdf="${NAMESPACES.rdf}">
 </rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>
`;

const NOT_IN_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const namespaceOf = (property: Property) => NAMESPACES[property.split(':')[0] as Prefix];

/** Windows writes its namespace both with and without the last slash. */
function isNamed(node: { namespaceURI: string | null; localName: string | null }, property: Property): boolean {
  if (!property.endsWith(`:${node.localName}`)) return false;
  return [node.namespaceURI, `${node.namespaceURI}/`].includes(namespaceOf(property));
}

const childNamed = (parent: Element, name: Property) => [...parent.children].find((node) => isNamed(node, name));

/** Adds a last child on a line of its own. */
function append(parent: Element, name: Property): Element {
  const document = parent.ownerDocument as Document;
  let depth = 0;
  for (let node: Node = parent; node.parentNode; node = node.parentNode) depth++;
  const indent = (spaces: number) => `\n${' '.repeat(spaces)}`;
  const element = document.createElementNS(namespaceOf(name), name);
  // xmldom renumbers all of a parent's children at any change but an append, so the closing indent is reused.
  const last = parent.lastChild;
  if (last?.nodeType === Node.TEXT_NODE && last.nodeValue?.trim() === '') last.textContent = indent(depth);
  else parent.appendChild(document.createTextNode(indent(depth)));
  parent.appendChild(element);
  parent.appendChild(document.createTextNode(indent(depth - 1)));
  return element;
}

function appendStructure(parent: Element, name: Property): Element {
  const element = append(parent, name);
  element.setAttributeNS(NAMESPACES.rdf, 'rdf:parseType', 'Resource');
  return element;
}

function removeFrom(element: Element, property: Property): void {
  for (const node of [...element.attributes]) if (isNamed(node, property)) element.removeAttributeNode(node);
  for (const child of [...element.children].filter((node) => isNamed(node, property))) {
    if (child.previousSibling?.nodeValue?.trim() === '') element.removeChild(child.previousSibling);
    element.removeChild(child);
  }
}

/** RDF lets a structure's fields be attributes or elements, of the property or of a description inside it. */
export class XmpStructure {
  readonly #owner: Element;

  constructor(element: Element) {
    this.#owner = childNamed(element, 'rdf:Description') ?? element;
  }

  get(field: Property): string | undefined {
    const attribute = [...this.#owner.attributes].find((node) => isNamed(node, field));
    return (attribute?.value ?? childNamed(this.#owner, field)?.textContent)?.trim();
  }

  child(field: Property): XmpStructure | undefined {
    const element = childNamed(this.#owner, field);
    return element && new XmpStructure(element);
  }

  items(): XmpStructure[] {
    return [...this.#owner.getElementsByTagNameNS(NAMESPACES.rdf, 'li')].map((item) => new XmpStructure(item));
  }

  /** A field without a value is removed. */
  set(fields: Partial<Record<Property, string | number>>): void {
    const owner = this.#owner;
    for (const [field, value] of Object.entries(fields) as [Property, string | number | undefined][]) {
      // One that is written as attributes alone may have no elements.
      const takesElements = owner.children.length > 0 || owner.hasAttributeNS(NAMESPACES.rdf, 'parseType');
      removeFrom(owner, field);
      if (value === undefined) continue;
      const text = `${value}`.replace(NOT_IN_XML, '');
      if (takesElements) append(owner, field).textContent = text;
      else owner.setAttributeNS(namespaceOf(field), field, text);
    }
  }

  /** Replaces a field with an empty structure. */
  add(field: Property): XmpStructure {
    removeFrom(this.#owner, field);
    return new XmpStructure(appendStructure(this.#owner, field));
  }

  /** Adds an empty structure to the array in a field. */
  addItem(field: Property): XmpStructure {
    const holder = childNamed(this.#owner, field) ?? append(this.#owner, field);
    return new XmpStructure(appendStructure([...holder.children][0] ?? append(holder, 'rdf:Bag'), 'rdf:li'));
  }
}

/** The top-level properties of an XMP packet. Those that are not set or removed stay as they were written. */
export class XmpDocument {
  readonly #document: Document;
  readonly #root: Element;
  #descriptions: { element: Element; children: Element[] }[] = [];

  /** Throws unless the text is well-formed XML with RDF in it. */
  constructor(text = EMPTY) {
    const onError = (_level: string, message: string) => {
      if (!message.includes('replacement character')) throw new Error(message);
    };
    // xmldom's default would also turn Unicode's line separators in a caption into newlines.
    const normalizeLineEndings = (source: string) => source.replace(/\r\n?/g, '\n');
    this.#document = new DOMParser({ onError, normalizeLineEndings }).parseFromString(text, 'text/xml');
    const root = this.#document.getElementsByTagNameNS(NAMESPACES.rdf, 'RDF').item(0);
    if (!root) throw new Error('No RDF');
    this.#root = root;
    this.#list();
  }

  /** Takes in the properties of another packet, after its own. For reading only: they are not written back. */
  extend(other: XmpDocument): this {
    this.#descriptions = [...this.#descriptions, ...other.#descriptions];
    return this;
  }

  /** A simple value, or an array's items with the default language first. Gives nothing if the property is absent. */
  items(property: Property): string[] | undefined {
    for (const { element, children } of this.#descriptions) {
      const attribute = [...element.attributes].find((node) => isNamed(node, property));
      if (attribute) return [attribute.value];
      const child = children.find((node) => isNamed(node, property));
      if (!child) continue;
      const isDefault = (item: Element) => Number(item.getAttribute('xml:lang') === 'x-default');
      const items = [...child.getElementsByTagNameNS(NAMESPACES.rdf, 'li')].sort((a, b) => isDefault(b) - isDefault(a));
      return (items.length > 0 ? items : [child]).map((item) => item.textContent?.trim() ?? '').filter(Boolean);
    }
    return undefined;
  }

  structure(property: Property): XmpStructure | undefined {
    const holder = this.#descriptions.flatMap(({ children }) => children).find((node) => isNamed(node, property));
    return holder && new XmpStructure(holder);
  }

  /** The one that is there, or else a new one. */
  makeStructure(property: Property): XmpStructure {
    const structure = this.structure(property) ?? new XmpStructure(appendStructure(this.#description(), property));
    this.#list();
    return structure;
  }

  /** Each structure in an array, however deep in the property that lies. */
  structures(property: Property): XmpStructure[] {
    return this.structure(property)?.items() ?? [];
  }

  remove(property: Property): void {
    for (const { element } of this.#descriptions) removeFrom(element, property);
    this.#list();
  }

  set(property: Property, value: string | { array: 'Bag' | 'Seq' | 'Alt'; items: string[] }): void {
    this.remove(property);
    const element = append(this.#description(), property);
    if (typeof value === 'string') {
      element.textContent = value.replace(NOT_IN_XML, '');
    } else {
      const array = append(element, `rdf:${value.array}`);
      for (const text of value.items) {
        const item = append(array, 'rdf:li');
        item.textContent = text.replace(NOT_IN_XML, '');
        if (value.array === 'Alt') item.setAttribute('xml:lang', 'x-default');
      }
    }
    this.#list();
  }

  /** A packet with just these properties, as they are written here, or an empty text if there is none of them. */
  excerpt(properties: Property[]): string {
    const excerpt = new XmpDocument(`<rdf:RDF xmlns:rdf="${NAMESPACES.rdf}"/>`);
    excerpt.#copy(this, properties);
    return excerpt.#descriptions.length > 0 ? excerpt.toString() : '';
  }

  /** Makes these properties what they were when `excerpt` was taken. */
  restore(properties: Property[], excerpt: string): void {
    for (const property of properties) this.remove(property);
    if (excerpt) this.#copy(new XmpDocument(excerpt), properties);
  }

  #copy(source: XmpDocument, properties: Property[]): void {
    for (const { element, children } of source.#descriptions) {
      for (const property of properties) {
        const attribute = [...element.attributes].find((node) => isNamed(node, property));
        if (attribute) this.set(property, attribute.value);
        const child = children.find((node) => isNamed(node, property));
        if (!child) continue;
        const description = this.#description();
        description.replaceChild(this.#document.importNode(child, true), append(description, property));
        this.#list();
      }
    }
  }

  /** To be stored as UTF-8, whatever it was read from. */
  toString(): string {
    const text = new XMLSerializer().serializeToString(this.#document);
    return text.replace(/^(<\?xml\s[^>]*encoding\s*=\s*["'])[^"']*/, '$1UTF-8');
  }

  #description(): Element {
    if (this.#descriptions.length > 0) return this.#descriptions[0].element;
    const description = append(this.#root, 'rdf:Description');
    description.setAttributeNS(NAMESPACES.rdf, 'rdf:about', '');
    return description;
  }

  #list(): void {
    this.#descriptions = [...this.#root.children].map((element) => ({ element, children: [...element.children] }));
  }
}

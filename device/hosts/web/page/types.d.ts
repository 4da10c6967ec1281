// What the export and the Python side hand to the page's scripts.

/** x, y, width and height, in pixels of the display and from its top left corner. */
type Rect = [number, number, number, number];

/** What is painted, and the keys that can then be pressed. */
interface CaseFace {
  /** `shownWhen` is the name of a pressed key, "lit" or "asleep"; or "" for always. */
  pictures: { shownWhen: string; rect: Rect; url: string }[];
  keys: Record<string, Rect>;
}

/** One way to lay the case out. `export/case_pictures.py` makes these. */
interface CaseLayout extends CaseFace {
  scene: Rect;
  tools: Record<string, Rect>;
  /** It lies over the case while an app asks for it. */
  pad: CaseFace | null;
}

interface Config {
  layouts: Record<string, CaseLayout>;
  /** A part with no `url` is embedded in the page. One not needed `atStart` is for the sandbox. */
  parts: Record<string, { url: string | null; size: number; integrity: string; atStart: boolean }>;
  /** The sandbox's frame as HTML, and the code of its worker. */
  guest: { frame: string; worker: string };
  /** The relay's address from the page, if `palmtop serve` serves it. */
  relay: string | null;
  /** The same for sync. */
  sync: string | null;
  serviceWorker: string | null;
  /** Later exports to the same place keep it. A page of `palmtop serve` has none. */
  identity: string | null;
  /** Their ids. */
  apps: string[];
}

/** A message's buttons: each one's label, by its name in `wording.py`, and what it does. */
type Choices = Record<string, () => unknown>;

/** A node of the screen, as `browser/accessibility.py` describes it. */
interface NodeElement {
  rect: Rect;
  text: string;
  attributes: Record<string, string>;
  parts: NodeElement[];
}

/** A row of IndexedDB: its key, its version, and its bytes. With no bytes it is to be deleted. */
type Row = [string[], number, Uint8Array?];

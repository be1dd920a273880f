/** Something that a page is about to send: a request other than GET, HEAD or OPTIONS, or a message on a WebSocket. */
export interface Write {
  /** `beacon`: the page gets no answer to it, as with sendBeacon or a link's ping. */
  kind: 'request' | 'beacon' | 'message';
  /** In capitals. Absent for a message. */
  method?: string;
  /** The methods that headers such as X-HTTP-Method-Override ask the server to take it for. */
  overrides?: string[];
  /** For a message, its socket's ws: or wss: address. */
  url: string;
  contentType?: string;
  /** The body as text, up to BODY_CHARS. Empty where there is none, it is no text, or it is given as `fields`. */
  body: string;
  /** The parts of a form's body, URL-encoded or multipart, in order. */
  fields?: WriteField[];
  /** More will be sent than `body` and `fields` tell, not counting the contents of files that `fields` names. */
  isPartial?: true;
  /** The window that it came from. Absent where that cannot be told, as for a shared worker or a tab that has closed. */
  windowId?: string;
  /** Its answer will replace a page or a frame, as a form's does. */
  isNavigation: boolean;
  /** This body has gone out before, and a redirect, a reload or the same form again would send it once more. */
  isRepeat?: true;
}

/** For a file, `value` is its name. */
export interface WriteField {
  name: string;
  value: string;
  isFile?: true;
}

export const BODY_CHARS = 100_000;

/** True sends the write, once. False or an error drops it. `signal` aborts if it is dropped before the answer. */
export type DecideWrite = (write: Write, signal: AbortSignal) => Promise<boolean>;

/** The ability to hold writes before they leave. The surface decides nothing, so with no subscriber it drops them all. */
export interface Writes {
  /**
   * Puts every write to `decide` from now on, several at a time but one by one for each socket. A new subscriber takes
   * the place of the last. That, the returned function and the end of the task each drop all that is held.
   */
  hold(decide: DecideWrite): () => void;
}

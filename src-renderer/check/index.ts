// The self-check's page. It needs nothing but a browser, and tells on its console what input really arrived.
import '../base.css';
import './check.css';
import { CHECK_TITLE, HEARD, PAINTED_WORD, PARCELS, TOAST, TOAST_MS, type Heard } from '../../src-shared/check-page.ts';

const BUTTONS = ['left', 'middle', 'right'];
/** Fewer moves than this with the button held would start no drag in most apps. */
const DRAG_MOVES = 2;
/** In points. A finger that lifts nearer than this to where it came down has tapped. */
const STROKE = 30;

const canvas = document.querySelector('canvas')!;

type Tell = (kind: Heard['kind'], what: string) => void;

/** Where nobody can read the console, the address asks for each line to be posted back, in order. */
function createTeller(): Tell {
  let posted: Promise<unknown> = Promise.resolve();
  return (kind, what) => {
    const body = HEARD + JSON.stringify({ kind, what });
    console.log(body);
    if (location.search === '?post') posted = posted.then(() => fetch(location.href, { method: 'POST', body }));
  };
}

function nameAt({ clientX, clientY }: MouseEvent | Touch): string {
  const element = document.elementFromPoint(clientX, clientY);
  if (element === canvas) return PAINTED_WORD;
  return element instanceof HTMLButtonElement ? element.name || element.textContent : 'elsewhere';
}

function chord({ ctrlKey, metaKey, altKey, shiftKey }: MouseEvent | KeyboardEvent, last: string): string {
  return [ctrlKey && 'ctrl', metaKey && 'cmd', altKey && 'alt', shiftKey && 'shift', last].filter(Boolean).join('+');
}

function reportInput(tell: Tell): void {
  let drag: { from: string; moves: number } | undefined;
  let touch: Touch | undefined;
  addEventListener('mousedown', (event) => {
    tell('press', `${chord(event, BUTTONS[event.button] ?? 'other')} ${event.detail} on ${nameAt(event)}`);
    drag = { from: nameAt(event), moves: 0 };
  });
  addEventListener('mousemove', (event) => {
    if (drag && event.buttons === 1 && ++drag.moves >= DRAG_MOVES) tell('arrival', nameAt(event));
  });
  addEventListener('mouseup', (event) => {
    if (drag && drag.moves >= DRAG_MOVES) tell('drag', `${drag.from} to ${nameAt(event)}`);
    drag = undefined;
  });
  addEventListener('touchstart', ({ changedTouches }) => (touch = changedTouches[0]));
  addEventListener('touchend', ({ changedTouches }) => {
    const [from, to] = [touch!, changedTouches[0]!];
    const [across, along] = [from.clientX - to.clientX, from.clientY - to.clientY];
    if (Math.hypot(across, along) < STROKE) return;
    if (nameAt(from) === 'Harbour') tell('drag', `Harbour to ${nameAt(to)}`);
    else if (Math.abs(along) > Math.abs(across)) tell('scroll', along > 0 ? 'down' : 'up');
    else tell('scroll', across > 0 ? 'right' : 'left');
  });
  addEventListener('click', ({ target }) => target instanceof HTMLButtonElement && tell('action', target.textContent));
  addEventListener('contextmenu', (event) => event.preventDefault());
  addEventListener('wheel', ({ deltaX, deltaY }) => {
    if (deltaY !== 0) tell('scroll', deltaY > 0 ? 'down' : 'up');
    if (deltaX !== 0) tell('scroll', deltaX > 0 ? 'right' : 'left');
  });
  addEventListener('keydown', (event) => {
    if (event.key.startsWith('Arrow')) tell('shortcut', chord(event, event.key));
  });
  addEventListener('input', ({ target }) => tell('text', (target as HTMLTextAreaElement).value));
}

/** A phone has no room for it. */
function prepareForm(form: Element): void {
  if (location.search === '?post') return form.remove();
  const status = form.querySelector('[role=status]')!;
  for (let number = 1; number <= PARCELS; number++) {
    const row = form.querySelector('table')!.insertRow();
    const button = Object.assign(document.createElement('button'), { name: `Parcel ${number}`, textContent: 'Show' });
    button.className = 'button';
    button.addEventListener('click', () => {
      status.textContent = TOAST;
      setTimeout(() => (status.textContent = ''), TOAST_MS);
    });
    row.insertCell().append(button.name);
    row.insertCell().append(button);
  }
}

prepareForm(document.querySelector('.check-form')!);
const report = createTeller();
reportInput(report);
document.title = CHECK_TITLE;
const brush = canvas.getContext('2d')!;
brush.fillStyle = 'white';
brush.fillRect(0, 0, canvas.width, canvas.height);
Object.assign(brush, { fillStyle: 'black', font: '38px sans-serif', textAlign: 'center', textBaseline: 'middle' });
brush.fillText(PAINTED_WORD, canvas.width / 2, canvas.height / 2);
report('load', 'the page');

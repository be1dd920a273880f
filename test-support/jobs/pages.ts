// The pages of the browser jobs.

const PLACES = ['Busan', 'Daegu', 'Gwangju', 'Incheon', 'Jeju', 'Seoul'];

/** Sixty paragraphs, and far below them a table with some empty cells. The fare of route 57 is the one to find. */
export function timetable(fare: string) {
  const paragraphs = Array.from({ length: 60 }, (_, i) => `<p>Notice ${i + 1}. Trains may be late in heavy snow.</p>`);
  const rows = Array.from({ length: 60 }, (_, i) => {
    const cells = [
      `Route ${i + 1}`,
      PLACES[i % PLACES.length],
      i % 4 === 0 ? '' : 'Express',
      i === 56 ? fare : 100 + i,
    ];
    return `<tr>${cells.map((cell) => `<td>${cell}`).join('')}`;
  });
  return `<title>Timetable</title><h1>Timetable</h1>${paragraphs.join('')}
    <table><caption>Fares</caption><tr><th>Route<th>To<th>Kind<th>Fare${rows.join('')}</table>
    <p><a href="/booking">Booking form</a>`;
}

/** More than a list shows at once. */
const HALTS = Array.from({ length: 30 }, (_, i) => `<option>Halt ${i + 1}`).join('');

export const BOOKING = `<title>Booking</title><form method=post action=/booked>
  <p><label>Fare <input name=fare></label>
  <p><label>Destination <select name=to>${HALTS}${PLACES.map((place) => `<option>${place}`).join('')}</select></label>
  <p><label><input type=checkbox name=window> Window seat</label>
  <p><label>Date <input type=date name=date></label>
  <p><button>Book</button></form>`;

export const PLANNER = `<title>Trip planner</title><form onsubmit="out.value = 'Planned for ' + who.value; return false">
  <p><label>Name <input id=who></label><p><label>Notes <textarea id=notes></textarea></label>
  <p><label><input type=checkbox> Window seat</label><p><select aria-label=Meal><option>Fish<option>Rice</select>
  <p><button type=button onclick="out.value = 'Rebalanced'">Rebalance legs</button> <button>Preview</button></form><output id=out></output>`;

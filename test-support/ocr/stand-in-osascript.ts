// A stand-in for osascript. It runs the real script against a stand-in for the Objective-C bridge and Vision.
// The first argument is a JSON file that says what Vision sees. Each call is noted in a file beside it.
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { runInNewContext } from 'node:vm';
import { fromPng } from './pictures.ts';

const [plan, ...args] = process.argv.slice(2);
const [script, ...argv] = args.slice(3);
const { lines = [], languages = ['en-US', 'ko-KR'], fault } = JSON.parse(readFileSync(plan, 'utf8'));

const picture = fromPng(readFileSync(argv[0]));
const call = { flags: args.slice(0, 3), argv, folderMode: statSync(dirname(argv[0])).mode & 0o777, pid: process.pid };
appendFileSync(`${plan}.calls`, JSON.stringify({ ...call, firstPixel: [...picture.data.subarray(0, 4)] }) + '\n');

const NIL = { isNil: () => true };
const object = (members) => ({ isNil: () => false, ...members });
// The bridge gives a count as a string.
const array = (items) => object({ count: String(items.length), objectAtIndex: (i) => items[i] });
const placed = ([x, y, width, height]) => object({ boundingBox: { origin: { x, y }, size: { width, height } } });

const observation = ({ text, box, words = {} }) => {
  const boundingBoxForRangeError = ({ location, length }) => {
    const found = words[text.slice(location, location + length)];
    return found ? placed(found) : NIL;
  };
  return {
    ...placed(box),
    topCandidates: () => array([{ string: { js: text }, confidence: 0.5, boundingBoxForRangeError }]),
  };
};

const request = {
  results: NIL,
  supportedRecognitionLanguagesAndReturnError: () => array(languages.map((js) => ({ js }))),
};
const performRequestsError = ([given]) => {
  const readsKorean = given.recognitionLevel === 0 && given.recognitionLanguages[0] === 'ko-KR';
  if (readsKorean) given.results = array(lines.map(observation));
  return fault !== 'refuse';
};
const $ = Object.assign((value) => value, {
  NSMakeRange: (location, length) => ({ location, length }),
  NSURL: { fileURLWithPath: (path) => path },
  VNRecognizeTextRequest: { alloc: { init: request } },
  VNImageRequestHandler: { alloc: { initWithURLOptions: () => ({ performRequestsError }) } },
});

if (fault === 'hang') setInterval(() => {}, 1000);
else if (fault === 'babble') console.log('[{"words": 3}]');
else {
  try {
    console.log(runInNewContext(`${script}; run(argv)`, { $, ObjC: { import() {} }, argv }));
  } catch (error) {
    console.error(`execution error: Error: ${error.message} (-2700)`);
    process.exitCode = 1;
  }
}

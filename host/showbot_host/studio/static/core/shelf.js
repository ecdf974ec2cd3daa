// The browser's own storage: under each room's name, its work and the steps that Undo and Redo would take.

import { notify } from "../dom.js";

const VERSION = 1;
const STORE = "work";
const UNKEPT = "This browser will not keep your work: its storage is full or switched off. Use Save before you leave.";
const spare = new Map(); // So that a change of room loses nothing, even then.
let hasWarned = false;

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// One database for each address, because a school's sites may share a host.
async function openDatabase() {
  const request = indexedDB.open(`showbot ${new URL(".", location).pathname}`, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return finished(request);
}

const database = openDatabase();

function warn() {
  if (!hasWarned) notify(UNKEPT);
  hasWarned = true;
}

export async function take(key) {
  try {
    return spare.get(key) ?? (await finished((await database).transaction(STORE).objectStore(STORE).get(key)));
  } catch {
    warn();
  }
}

export async function put(key, value) {
  try {
    const transaction = (await database).transaction(STORE, "readwrite");
    transaction.objectStore(STORE).put(value, key);
    await new Promise((resolve, reject) => {
      Object.assign(transaction, { oncomplete: resolve, onabort: reject }).commit();
    });
    spare.delete(key);
  } catch {
    spare.set(key, value);
    warn();
  }
}

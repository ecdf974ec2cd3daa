// A Pybricks hub over Web Bluetooth. All numbers are little-endian.

const pybricks = (number) => `c5f5000${number}-8280-46da-89f4-6d8051e4aeef`;
const [SERVICE, COMMANDS, CAPABILITIES] = [1, 2, 3].map(pybricks);
const [DEVICE_INFORMATION, FIRMWARE, PRODUCT] = [0x180a, 0x2a26, 0x2a50];
const [STOP, START, PROGRAM_SIZE, PROGRAM_DATA, TYPE] = [0, 1, 3, 4, 6];
const [STATUS, PRINTED] = [0, 1];
const RUNNING = 1 << 6;
const HEADER_BYTES = 5;
const SETTLE_MS = 1000; // Pybricks Code waits as long before it looks for services.
const PATIENCE_MS = 10_000;
const OLD = "This hub’s Pybricks is too old. Install the newest from code.pybricks.com, and connect again.";

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function numbered(command, number, data = []) {
  const bytes = Uint8Array.of(command, 0, 0, 0, 0, ...data);
  new DataView(bytes.buffer).setUint32(1, number, true);
  return bytes;
}

export const chooseHub = () =>
  navigator.bluetooth.requestDevice({ filters: [{ services: [SERVICE] }], optionalServices: [DEVICE_INFORMATION] });

export class Hub {
  isRunning = null; // Until the hub has said.
  onPrinted = () => {};
  #writes = Promise.resolve();

  constructor(device, onChange) {
    Object.assign(this, { device, onChange });
    device.addEventListener("gattserverdisconnected", () => this.onChange());
  }

  get isConnected() {
    return this.device.gatt.connected;
  }

  async connect() {
    const server = await this.device.gatt.connect();
    await sleep(SETTLE_MS);
    const read = async (service, name) => (await service.getCharacteristic(name)).readValue();
    const about = await server.getPrimaryService(DEVICE_INFORMATION);
    this.firmware = new TextDecoder().decode(await read(about, FIRMWARE));
    this.kind = (await read(about, PRODUCT)).getUint16(3, true);
    const service = await server.getPrimaryService(SERVICE);
    const capabilities = await read(service, CAPABILITIES).catch((error) => {
      throw error.name === "NotFoundError" ? new Error(OLD) : error;
    });
    [this.writeBytes, this.programBytes] = [capabilities.getUint16(0, true), capabilities.getUint32(6, true)];
    this.commands = await service.getCharacteristic(COMMANDS);
    this.commands.oncharacteristicvaluechanged = (event) => this.#hear(event.target.value);
    await this.commands.stopNotifications(); // After a reconnection, the browser may believe that they are still on.
    await this.commands.startNotifications();
  }

  disconnect() {
    this.device.gatt.disconnect();
  }

  start() {
    return this.#write(Uint8Array.of(START));
  }

  async stop() {
    await this.#write(Uint8Array.of(STOP));
    await this.until(() => this.isRunning === false);
  }

  type(keys) {
    return this.#write(Uint8Array.of(TYPE, ...keys));
  }

  async download(program, onProgress) {
    const size = this.writeBytes - HEADER_BYTES;
    await this.#write(numbered(PROGRAM_SIZE, 0));
    for (let offset = 0; offset < program.length; offset += size) {
      await this.#write(numbered(PROGRAM_DATA, offset, program.subarray(offset, offset + size)));
      onProgress(offset / program.length);
    }
    await this.#write(numbered(PROGRAM_SIZE, program.length));
  }

  async until(condition, patience_ms = PATIENCE_MS) {
    for (const end_ms = performance.now() + patience_ms; !condition(); await sleep(20)) {
      if (!this.isConnected || performance.now() > end_ms) throw new DOMException("The hub did not answer.");
    }
  }

  // The browser allows one operation at a time.
  #write(bytes) {
    const written = this.#writes.then(() => this.commands.writeValueWithResponse(bytes));
    this.#writes = written.catch(() => {});
    return written;
  }

  #hear(event) {
    if (event.getUint8(0) === PRINTED) {
      this.onPrinted(new Uint8Array(event.buffer, event.byteOffset + 1, event.byteLength - 1));
    } else if (event.getUint8(0) === STATUS) {
      this.isRunning = Boolean(event.getUint32(1, true) & RUNNING);
      this.onChange();
    }
  }
}

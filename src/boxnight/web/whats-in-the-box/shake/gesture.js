// The box follows the hand, a heavy one lazily. Its path goes to the server a slice at a time.

const POSE_MS = 20;
const POSES_A_SLICE = 5;
const MOST_POSES = 25;
const REACH = 14; // cm
const STEEPEST = 70; // degrees
// The thing may still be sliding when the hand has stopped.
const AFTERMATH_MS = 900;
const EAGERNESS = { light: 0.55, medium: 0.34, heavy: 0.19 };

/** @typedef {[x: number, y: number, tilt: number]} Pose */

/** @param {number} value @param {number} limit */
function within(value, limit) {
  return Math.max(-limit, Math.min(limit, value));
}

export class Gesture {
  /** @type {Pose} */
  pose = [0, 0, 0];
  /** @type {Pose} */
  #aim = [0, 0, 0];
  /** @type {Pose[]} */
  #unsent = [];
  #clock = performance.now();
  #movedAt = -Infinity;
  #timer;

  /** @param {keyof typeof EAGERNESS} weight @param {(poses: Pose[]) => void} send
   * @param {(pose: Pose) => void} show */
  constructor(weight, send, show) {
    this.#timer = setInterval(() => {
      this.#catchUp(EAGERNESS[weight]);
      show(this.pose);
      if (this.#unsent.length >= POSES_A_SLICE) send(this.#unsent.splice(0).slice(-MOST_POSES));
    }, POSE_MS / 2);
  }

  /** @param {Pose} aim */
  reachFor([x, y, tilt]) {
    this.#aim = [within(x, REACH), within(y, REACH), within(tilt, STEEPEST)];
  }

  close() {
    clearInterval(this.#timer);
  }

  /** @param {number} eagerness */
  #catchUp(eagerness) {
    const now = performance.now();
    this.#clock = Math.max(this.#clock, now - MOST_POSES * POSE_MS);
    for (; this.#clock + POSE_MS <= now; this.#clock += POSE_MS) {
      const steps = this.pose.map((value, axis) => (this.#aim[axis] - value) * eagerness);
      const [x, y, tilt] = this.pose.map(
        (value, axis) => Math.round((value + steps[axis]) * 100) / 100,
      );
      this.pose = [x, y, tilt];
      if (Math.hypot(steps[0], steps[1], steps[2] / 6) > 0.08) this.#movedAt = now;
      // A box that lies still costs none of the time allowed for shaking.
      if (now - this.#movedAt < AFTERMATH_MS) this.#unsent.push(this.pose);
    }
  }
}

/**
 * Follows the phone's own motion. Gives the means to stop, or null if it is not allowed.
 * @param {Gesture} gesture
 */
export async function followPhone(gesture) {
  const sensor = /** @type {{ requestPermission?: () => Promise<string> }} */ (DeviceMotionEvent);
  const asked = await sensor.requestPermission?.().catch(() => "denied");
  if (asked === "denied") return null;
  // Only iPhones ask, and only they report forces the other way round.
  const sign = asked && /iP(hone|ad)|Mac/.test(navigator.userAgent) ? -1 : 1;
  const follow = (
    /** @type {DeviceMotionEvent} */ { acceleration: push, accelerationIncludingGravity: all },
  ) => {
    const [x, y] = [sign * (push?.x ?? 0), sign * (push?.y ?? 0)];
    const lean = within((sign * (all?.x ?? 0) - x) / 9.81, 1);
    // In a shake the hand is furthest out when it pulls back hardest: about 0.3 cm for 1 m/s².
    gesture.reachFor([-0.3 * x, -0.3 * y, (-Math.asin(lean) * 180) / Math.PI]);
  };
  addEventListener("devicemotion", follow);
  return () => removeEventListener("devicemotion", follow);
}

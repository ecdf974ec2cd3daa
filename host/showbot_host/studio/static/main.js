import "./buttons.js";
import "./charts.js";
import "./coach.js";
import "./dashboard.js";
import "./files.js";
import "./keyboard.js";
import "./pointer.js";
import "./scene.js";
import "./sums.js";
import "./words.js";
import { connect } from "./connection.js";

connect();

import "./controls/buttons.js";
import "./controls/files.js";
import "./controls/handles.js";
import "./controls/hub.js";
import "./controls/keyboard.js";
import "./panels/charts.js";
import "./panels/coach.js";
import "./panels/dashboard.js";
import "./panels/laps.js";
import "./panels/steps.js";
import "./panels/sums.js";
import "./panels/words.js";
import "./room/pointer.js";
import "./room/scene.js";
import { connect } from "./core/connection.js";
import { resume } from "./core/work.js";

connect(resume);

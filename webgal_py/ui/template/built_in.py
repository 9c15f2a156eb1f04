"""What a class looks like when a sheet leaves it out. Authors count on WebGAL's own measures."""

BUILT_IN = """
.TextBox_main {
  position: absolute; inset: auto 25px 20px 275px; height: 330px; box-sizing: border-box;
  padding: 1em 50px 70px 200px; border-radius: 165px 20px 20px 165px;
  color: white; font-weight: bold; letter-spacing: 0.2em;
}
.TextBox_main_miniavatarOff { left: 25px; }
.TextBox_Background { background: linear-gradient(#f5f7fa, #bdc6de); }
.outer { background: linear-gradient(#0b346e, #141423) text; color: transparent; }
.inner { text-stroke: 0.1em white; }
.TextBox_showName {
  position: absolute; inset: -68px auto auto 150px; height: 80px; line-height: 68px;
  padding: 0 2em; border: 4px solid transparent; border-radius: 40px;
}
.TextBox_ShowName_Background {
  background: #0b346e; border: 4px solid #ffffffbf; box-shadow: 3px 3px 10px #64646480;
}
.outerName { background: linear-gradient(150deg, white 35%, #a5d4e4) text; color: transparent; }
.miniAvatarContainer { position: absolute; inset: auto auto 0 -250px; width: 450px; height: 450px; }

.Choose_Main {
  position: absolute; inset: 0; background: #0000000d;
  display: flex; flex-flow: column; justify-content: center; align-items: center;
}
.Choose_item_outer { min-width: 50%; }
.Choose_item, .Choose_item_disabled {
  margin: 0.25em 0; padding: 0.25em 1em; border: 3px solid transparent; border-radius: 4px;
  background: #ffffffa6; box-shadow: 0 0 25px #00000040;
  color: #8e354a; font-size: 265%; text-align: center;
}
.Choose_item:hover { background: #ffffffe6; border-color: #8e354a; }
.Choose_item_disabled { background: #ffffff80; color: #8e354a80; }

.Title_buttonList {
  position: absolute; inset: 0 auto 0 0; min-width: 25%; padding-left: 120px;
  display: flex; flex-flow: column; justify-content: center; align-items: flex-start;
}
.Title_button {
  margin: 20px 0; padding: 1em 2em; border-radius: 4px; transform: skewX(-10deg);
  background: linear-gradient(90deg, #0000004d, #0000001a); font-weight: bold; text-align: center;
}
.Title_button:hover { padding: 1em 6em 1em 3em; text-shadow: 0 0 10px white; }
.Title_button_disabled { opacity: 0.5; }
.Title_button_text { padding: 0 0.5em; color: #fbfbfb; font-size: 165%; letter-spacing: 0.2em; }
.Title_button_text_outer, .Title_button_text_inner { display: none; }
"""

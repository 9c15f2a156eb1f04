// Yuki's moves. Each skill(n) is the timeline of row n in skills.json, which has its numbers.
// Times are ms from the start of the section, and lengths are metres of 200 pixels.
// To see one as a list of events: webgal-py skill game 12

// A bullet. The row's "impact" names the hit that it delivers, in hits.dsl.
skill(11) {
  section(500) {
    animation("Attack");                    // built in: wind up, lunge and recover
    playsound(150, "throw", "self", 0, "whoosh", false);
    // From the anchor "hand" in figure.json, at 12 m/s. Aiming 35 degrees high makes the arc.
    emiteffect(snowball, "hand", 1, 12, 220) { transform(vector3(0,0,0), eular(-35,0,0)); };
  };
  emitskill {
    section(50) { track("head"); };         // the section stretches to fit the flight
  };
};

// A melee hit: dash in, strike with a hit-stop, and leap home.
skill(12) {
  section(380) {
    storepos();
    animation("fierce");                    // a preset that holds only a face
    selfeffect(stamp, 0, "hand") { transform(vector3(0,0.22,0.62), eular(0,0,-110)); };
    curvemove(0, 0.38, 0,0,-2.4, 0,0,6);    // a step back first
  };
  section(240) {
    playsound(0, "dash", "self", 0, "whoosh", false);
    charge(240, 0, 1, vector3(0,0,-2.15)) { keyframe(0, 0, 0, 0); keyframe(1, 1, 2, 2); };
  };
  section(360) {
    animation("Attack", 0, 0.3);            // from just after its wind-up
    impact(70);
    lockframe(70, 0, 160, 1, 0, true);      // she and her timeline stand still for 160 ms
  };
  section(460) {
    stopeffect();
    animation("pleased");
    curvemove(0, 0.46, 0,8.05,-11.74, 0,-35,0);
    restorepos(460);                        // however far she came, she ends where she began
  };
  // A hit runs on its victim. This one is embedded, so it shares the row of its skill.
  hitskill {
    section(520) {
      // Equal starts run in reverse written order: the face changes, and then she reels.
      animation("Hit");
      animation("ouch");
      damage();
      playsound(0, "hit", "self", 0, "thwack", false);
      selfeffect(spark, 400, "head");       // there is no such image, so the engine draws it
      selfeffect(seal, 5000, "head") { transform(vector3(0,0.12,0)); };
      lockframe(30, 0, 130, 1, 0, true);
    };
  };
};

// An area attack. The row makes it a circle of 2.2 m, which catches Rin and the snowman.
skill(13) {
  section(800) {
    animation("Attack");
    animation("fierce");
    playsound(150, "throw", "self", 0, "whoosh", false);
    emiteffect(snowball, "hand", 1, 0, 220) { transform(vector3(0,0,0), eular(-35,0,0)); };
  };
  section(1100) {
    playsound(0, "branch", "self", 0, "rumble", false);
    sendgfxmessage(0, "bg-main", "tremble");          // animation/tremble.json
    // An animated WebP, drawn at half size. It is placed in her own frame, where z is ahead.
    sceneeffect(avalanche, 1040, vector3(0,2.1,8.3), 0, eular(0,0,0), vector3(2,2,2));
    playsound(340, "fall", "self", 0, "flump", false);
    aoeimpact(340, 0,0,0.8,true);                     // centred 0.8 m beyond her target
    animation("pleased", 700);
  };
  // This bullet is only for show: with "true" it hits nobody, and it is aimed over Rin's head.
  emitskill {
    section(580) {
      track("head", true, 0, 580);
      curvemove(0, 0.58, 0,3.4,0, 0,0,0);
    };
  };
  hitskill {
    section(500) { animation("Hit"); animation("ouch"); damage(); };
  };
};

// A buff. The skill hits Yuki herself, and that hit leaves the row named by "impact".
skill(14) {
  section(900) {
    animation("nod");                       // any keyframe animation of the game will do
    animation("pleased");
    playsound(0, "sip", "self", 0, "cosy", false);
    impact(200);
  };
  hitskill { section(0) {}; };
};

// The tea itself lasts for the row's duration, and works on while others take their turns.
skill(15) {
  section(60000) {
    selfeffect(warmth, 0, "chest");
    periodicallyimpact(0, 0,0,0,false, 60000, 600);
  };
  hitskill { section(0) { damage(); }; };   // on a friend, this gives addhp and addmp
};

// A shield, and a buff that watches over it.
skill(16) {
  section(700) {
    playsound(0, "open", "self", 0, "fwump", false);
    animation("fierce");
    addshield(150);
    impact(160);
  };
  hitskill { section(0) {}; };
};

skill(17) {
  section(600000) {
    selfeffect(umbrella, 0, "hand") { transform(vector3(0,0.25,0.65), eular(0,0,62)); };
    stopsection(0) if("shield");            // waits until the shield is gone
  };
  section(0) {
    playsound(0, "break", "self", 0, "twang", false);
    sendstorymessage(0, "insideOut");       // the scene binds this with onSkillMessage
  };
};

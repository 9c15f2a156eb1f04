skill(1){
  section(400){
    storepos(0); charge(300,5,1,vector3(0,0,0),0,true); impact(350); animation(winter);
    timescale(100,0.5,200); lockframe(150,0,250,1,80,true,1,1,1); selfeffect(glow,900,head,0);
    params(0){ string(word,"雪"); int(n,3); };
  };
  section(200){ animation(Walk){playmode(1,900);}; restorepos(200); sendstorymessage(9,done,n); };
  onmessage(hurry){ stopsection(900); };
};
skill(2){
  section(100){ emiteffect(orb,head,0,4,0){ transform(vector3(0,0,1),eular(-30,0,0)); }; };
  emitskill{ section(9){ track(chest); selfeffect(trail,0,chest); }; };
};
skill(3){
  section(9000){
    periodicallyimpact(0,0,0,0,false,9000,250); enablemoveagent(false); addstate(sleep); keeptarget(0,500);
    fadecolor(0,800,"","",color(1,1,1,1),color(0,-0.5,0,0));
  };
  onstop{ enablemoveagent(true); removestate(sleep); };
  hitskill{ section(40){ damage(20); }; };
};
skill(4){ section(500){ addshield(0); selecttarget(randenemy); useimpact(1); }; hitskill{}; };
skill(5){ section(700){ animation(Death); deadfinish(700); }; };

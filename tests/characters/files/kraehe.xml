<?xml version="1.0" encoding="utf-8"?>
<characters>
  <character>
    <name>Krähe</name>
    <alias />
    <playername>PRIVATE player</playername>
    <metatype>Elf</metatype>
    <metatype_english>Elf</metatype_english>
    <metavariant />
    <magenabled>True</magenabled>
    <totaless>5,80</totaless>
    <attributes>0</attributes>
    <attributes>
      <attribute><name_english>BOD</name_english><name>KON</name><total>3</total></attribute>
      <attribute><name_english>AGI</name_english><name>GES</name><total>4</total></attribute>
      <attribute><name_english>REA</name_english><name>REA</name><total>4</total></attribute>
      <attribute><name_english>STR</name_english><name>STR</name><total>3</total></attribute>
      <attribute><name_english>CHA</name_english><name>CHA</name><total>5</total></attribute>
      <attribute><name_english>INT</name_english><name>INT</name><total>4</total></attribute>
      <attribute><name_english>LOG</name_english><name>LOG</name><total>3</total></attribute>
      <attribute><name_english>WIL</name_english><name>WIL</name><total>5</total></attribute>
      <attribute><name_english>EDG</name_english><name>EDG</name><total>2</total></attribute>
      <attribute><name_english>MAG</name_english><name>MAG</name><total>6</total></attribute>
    </attributes>
    <initvalue>8</initvalue>
    <initdice>2</initdice>
    <init>8 + 2W6</init>
    <armor>12</armor>
    <physicalcm>10</physicalcm>
    <stuncm>11</stuncm>
    <physicalcmfilled>3</physicalcmfilled>
    <stuncmfilled>0</stuncmfilled>
    <edgeused>1</edgeused>
    <limitphysical>5</limitphysical>
    <tradition>
      <name>Schamanisch</name>
      <drainattributes_english>WIL + CHA</drainattributes_english>
    </tradition>
    <skills>
      <skill>
        <name>Pistolen</name>
        <name_english>Pistols</name_english>
        <rating>3</rating>
        <poolmod>1</poolmod>
        <total>7</total>
        <skillspecializations>
          <skillspecialization>
            <name>Revolver</name>
            <name_english>Revolvers</name_english>
          </skillspecialization>
        </skillspecializations>
      </skill>
      <skill>
        <name>Spruchzauberei</name>
        <name_english>Spellcasting</name_english>
        <rating>5</rating>
        <poolmod>0</poolmod>
        <total>10</total>
      </skill>
    </skills>
    <spells>
      <spell>
        <name>Manablitz</name>
        <name_english>Manabolt</name_english>
        <category_english>Combat</category_english>
        <dicepool>12</dicepool>
      </spell>
      <spell>
        <name>Rostregen</name>
        <name_english>Rust Rain</name_english>
        <category_english>Combat</category_english>
        <dicepool>12</dicepool>
      </spell>
    </spells>
    <weapons>
      <weapon>
        <name>Hafenrevolver</name>
        <name_english>Harbor Revolver</name_english>
        <category>Schwere Pistolen</category>
        <category_english>Heavy Pistols</category_english>
        <type>Ranged</type>
        <accuracy>5 (7)</accuracy>
        <damage>7G(e)</damage>
        <damage_noammo>9K</damage_noammo>
        <ap>-5</ap>
        <ap_noammo>-2</ap_noammo>
        <mode>EM/HM</mode>
        <rc>2 (3)</rc>
        <ammo>6(tr)</ammo>
        <currentammo>Munition: Schocker</currentammo>
        <currentammo_english>Ammo: Stick-n-Shock</currentammo_english>
        <clips>
          <clip>
            <name>Munition: Schocker</name>
            <count>4</count>
          </clip>
        </clips>
        <accessories />
      </weapon>
    </weapons>
    <martialarts />
    <vehicles />
  </character>
</characters>

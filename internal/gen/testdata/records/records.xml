<schema uses="schema.xml">
  <enum name="cause">
    <value name="Player" number="1"/>
  </enum>
  <struct name="step">
    <member name="Cause" type="cause"/>
    <member name="Parts" type="list<protocol.TestPart>"/>
    <member name="Mood" type="protocol.TestMood"/>
  </struct>
  <packet name="seatRecord" id="1">
    <member name="Name" type="string"/>
    <member name="Place" type="vector"/>
    <member name="Blob" type="bytes"/>
    <member name="Parts" type="list<bytes>"/>
    <member name="Step" type="step"/>
    <member name="Commands" type="list<command>"/>
    <member name="Join" type="command"/>
  </packet>
</schema>

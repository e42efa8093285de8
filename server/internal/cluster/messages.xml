<?xml version="1.0" encoding="UTF-8"?>
<!-- What nodes say to each other. A message is a run of frames, and its first frame says what it is. -->
<schema version="1">
  <packet name="part" id="1" doc="opens each NATS message, which holds one part of a message.">
    <member name="Message" type="fixed64"/>
    <member name="Index" type="u32"/>
    <member name="Count" type="u32"/>
  </packet>

  <packet name="forwardHead" id="10" doc="is an owner.Forward. Its requests follow.">
    <member name="Map" type="string"/>
    <member name="Node" type="string"/>
    <member name="Edge" type="u64"/>
    <member name="Oldest" type="u64"/>
    <member name="After" type="u64"/>
  </packet>
  <packet name="request" id="11" doc="is an owner.Request. The objects of a replacement follow.">
    <member name="Number" type="u64"/>
    <member name="Client" type="u64"/>
    <member name="Serial" type="u64"/>
    <member name="Operator" type="bool"/>
    <member name="Reseat" type="bool"/>
    <member name="Text" type="string"/>
    <member name="Seat" type="bytes"/>
    <member name="Replaces" type="u8" doc="The cause of a replacement, or zero."/>
  </packet>
  <packet name="object" id="12" doc="is one object of a replacement.">
    <member name="Stored" type="bytes"/>
  </packet>

  <packet name="outcomeHead" id="20" doc="is an owner.Outcome. Its events and answers follow.">
    <member name="Node" type="string"/>
    <member name="Epoch" type="u64"/>
    <member name="Base" type="u64"/>
  </packet>
  <packet name="event" id="21" doc="is a log record.">
    <member name="Early" type="bool"/>
    <member name="Seq" type="u64"/>
    <member name="At" type="i64"/>
    <member name="Text" type="string"/>
    <member name="Meta" type="bytes"/>
  </packet>
  <packet name="answer" id="22" doc="is an owner.Answer.">
    <member name="Early" type="bool"/>
    <member name="Edge" type="u64"/>
    <member name="Number" type="u64"/>
    <member name="Pass" type="bool"/>
    <member name="Echo" type="bool"/>
    <optional name="Refused">
      <member name="Code" type="string"/>
      <member name="Reason" type="string"/>
    </optional>
    <optional name="Reported">
      <member name="Before" type="u64"/>
      <member name="Seq" type="u64"/>
      <member name="Created" type="u32"/>
      <member name="Moved" type="u32"/>
      <member name="Deleted" type="u32"/>
      <member name="LostCount" type="u32"/>
      <member name="Lost" type="list&lt;string&gt;"/>
    </optional>
  </packet>

  <packet name="relay" id="30" doc="is a command that is not logged, such as an avatar's move.">
    <member name="Text" type="string"/>
  </packet>

  <packet name="Wake" id="40" doc="tells a node that it has players on a map, which it may have forgotten in a restart.">
    <member name="Map" type="string"/>
  </packet>
  <packet name="Joined" id="41" doc="tells all nodes where a user now is.">
    <member name="User" type="string"/>
    <member name="Map" type="string"/>
  </packet>
  <packet name="Gone" id="42" doc="tells all nodes that a node has given up its maps.">
    <member name="Node" type="string"/>
  </packet>
  <packet name="MapLoad" id="43" doc="is one map that a node owns.">
    <member name="Map" type="string"/>
    <member name="Players" type="u32"/>
    <member name="Objects" type="u32"/>
    <member name="Nodes" type="list&lt;string&gt;" doc="The other nodes that have players on it."/>
  </packet>
</schema>

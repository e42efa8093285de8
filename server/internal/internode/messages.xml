<?xml version="1.0" encoding="UTF-8"?>
<!-- What nodes say to each other. A message is a run of frames, and its first frame says what it is.
     A node skips the members, frames and messages that it does not know. -->
<schema version="2" uses="../../../protocol/schema.xml">
  <packet name="forwardHead" id="10" doc="is a replica.Forward. Its requests follow.">
    <member name="Map" type="string"/>
    <member name="Node" type="string"/>
    <member name="Replica" type="fixed64"/>
    <member name="Epoch" type="u64"/>
    <member name="Oldest" type="u64"/>
    <member name="After" type="u64"/>
    <member name="Query" type="u64"/>
    <member name="Branch" type="fixed64"/>
    <member name="Seq" type="u64"/>
  </packet>
  <struct name="sentCommand" doc="is a command, and its text if it came as text.">
    <member name="Command" type="command"/>
    <member name="Text" type="string"/>
  </struct>
  <packet name="request" id="11" doc="is a replica.Request. The objects of a replacement follow.">
    <member name="Number" type="u64"/>
    <member name="Client" type="fixed64"/>
    <member name="Serial" type="u64"/>
    <member name="Operator" type="bool"/>
    <member name="Reseat" type="bool"/>
    <member name="Sent" type="sentCommand"/>
    <member name="Seat" type="bytes"/>
    <optional name="Replaces">
      <member name="Cause" type="u8"/>
      <member name="Causer" type="string"/>
      <member name="Partial" type="bool"/>
      <member name="Unchanged" type="u64"/>
      <member name="Properties" type="list<protocol.Property>"/>
    </optional>
  </packet>
  <packet name="object" id="12" doc="is one object of a replacement.">
    <member name="Stored" type="bytes"/>
  </packet>
  <packet name="leaf" id="13" doc="is one run of a replacement's leaves.">
    <member name="Run" type="bytes"/>
  </packet>

  <packet name="outcomeHead" id="20" doc="is a replica.Outcome. Its events, answers and receipts follow.">
    <member name="Node" type="string"/>
    <member name="Epoch" type="u64"/>
    <member name="Base" type="u64"/>
  </packet>
  <packet name="event" id="21" doc="is a log record.">
    <member name="Early" type="bool"/>
    <member name="Stored" type="bytes"/>
  </packet>
  <packet name="answer" id="22" doc="is a replica.Answer.">
    <member name="Early" type="bool"/>
    <member name="Replica" type="fixed64"/>
    <member name="Number" type="u64"/>
    <member name="Pass" type="bool"/>
    <member name="Echo" type="bool"/>
    <optional name="Refused">
      <member name="Code" type="string"/>
      <member name="Reason" type="string"/>
      <member name="Object" type="string"/>
      <member name="Holder" type="string"/>
    </optional>
    <optional name="Reported">
      <member name="Before" type="u64"/>
      <member name="Seq" type="u64"/>
      <member name="Created" type="u32"/>
      <member name="Moved" type="u32"/>
      <member name="Deleted" type="u32"/>
      <member name="LostCount" type="u32"/>
      <member name="Lost" type="list<string>"/>
    </optional>
  </packet>
  <packet name="receipt" id="23" doc="is a replica.Receipt.">
    <member name="Replica" type="fixed64"/>
    <member name="Query" type="u64"/>
    <member name="Last" type="u64"/>
    <member name="Diverged" type="bool"/>
  </packet>

  <packet name="relay" id="30" doc="is a command that is not logged, such as an avatar's move.">
    <member name="Sent" type="sentCommand"/>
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
  <packet name="AskMaps" id="43" doc="asks a node for OwnedMaps.">
    <member name="Node" type="string" doc="The one that asks."/>
    <member name="Question" type="fixed64"/>
  </packet>
  <struct name="OwnedMap" doc="is one map that a node owns.">
    <member name="Map" type="string"/>
    <member name="Players" type="u32"/>
    <member name="Objects" type="u32"/>
    <member name="Nodes" type="list<string>" doc="The other nodes that have players on it."/>
  </struct>
  <packet name="OwnedMaps" id="44" doc="answers AskMaps.">
    <member name="Question" type="fixed64"/>
    <member name="Maps" type="list<OwnedMap>"/>
  </packet>
  <packet name="BansChanged" id="45" doc="tells all nodes to read the bans from the whole server again."/>
</schema>

<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN" "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- isa <- asm <- {kernel, lir} <- catalogue <- nodes <- plugins <- hotspot <- tools. A package that is not listed may import only the Java API. -->
<import-control pkg="org.rvcrypto.graal">
  <allow pkg="java"/>
  <allow pkg="javax"/>

  <subpackage name="isa">
    <allow pkg="org.rvcrypto.graal.isa"/>
  </subpackage>
  <subpackage name="asm">
    <allow pkg="org\.rvcrypto\.graal\.(isa|asm)" regex="true"/>
    <allow pkg="jdk\.(vm\.ci|graal\.compiler)" regex="true"/>
  </subpackage>
  <!-- Kernels need only the assembler, so that any JVM can emit them. -->
  <subpackage name="kernel">
    <allow pkg="org\.rvcrypto\.graal\.(isa|asm|kernel)" regex="true"/>
    <allow pkg="jdk.vm.ci.code"/>
    <allow pkg="jdk.graal.compiler.asm"/>
  </subpackage>
  <subpackage name="lir">
    <allow pkg="org\.rvcrypto\.graal\.(isa|asm|lir)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="catalogue">
    <allow pkg="org\.rvcrypto\.graal\.(isa|asm|kernel|lir|catalogue)" regex="true"/>
  </subpackage>
  <subpackage name="nodes">
    <allow pkg="org\.rvcrypto\.graal\.(isa|asm|kernel|lir|catalogue|nodes)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="plugins">
    <allow pkg="org\.rvcrypto\.graal\.(isa|asm|kernel|lir|catalogue|nodes|plugins)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="hotspot">
    <allow pkg="org\.rvcrypto\.graal\.(isa|asm|kernel|lir|catalogue|nodes|plugins|hotspot)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="tools">
    <allow pkg="org\.rvcrypto\.graal\.(isa|asm|kernel|lir|catalogue|nodes|plugins|hotspot|tools)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>

  <!-- It runs before every main method, and must load nothing of Graal, or of ours that uses Graal. -->
  <subpackage name="agent">
    <allow pkg="org.rvcrypto.graal.agent"/>
    <allow pkg="jdk.internal"/>
  </subpackage>
</import-control>

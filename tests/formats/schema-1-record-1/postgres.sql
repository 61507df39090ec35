SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.boxnight_log (
    room bigint NOT NULL,
    seq integer NOT NULL,
    game integer,
    at double precision NOT NULL,
    sender integer,
    action_id text,
    action text NOT NULL,
    private text
);
CREATE TABLE public.boxnight_rooms (
    id bigint NOT NULL,
    code text NOT NULL
);
ALTER TABLE public.boxnight_rooms ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.boxnight_rooms_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.boxnight_schema (
    version integer NOT NULL
);
INSERT INTO public.boxnight_log VALUES (1, 1, NULL, 1798191299.9257889, NULL, NULL, '{"do":"set_table","game":"shut-the-box","rules":{"scoring":"digits","pace":"race","rounds":10,"tiles":6,"flip":2,"one_die":"never","tumble_ms":0,"coach":false,"own_sums":false}}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 2, NULL, 1798191299.929172, NULL, NULL, '{"do":"arrive","name":"Ann"}', '{"token_hash":"50a7fecb2aaac9fb5a281fee3d91e3d1b4aed0c068f4648bceb5ce0e5c93b572"}');
INSERT INTO public.boxnight_log VALUES (1, 3, NULL, 1798191299.9327676, NULL, NULL, '{"do":"arrive","name":"Bo 🦊"}', '{"token_hash":"20a289a4d44f182750a6928a91aea9f1956844d068377c83e88989f02cd6d3d1"}');
INSERT INTO public.boxnight_log VALUES (1, 4, NULL, 1798191299.936265, NULL, NULL, '{"do":"arrive","name":"سارة"}', '{"token_hash":"6f086a0b85a150184707a795c9476dccdf5fdc0674bc50570f024e7ae87396c1"}');
INSERT INTO public.boxnight_log VALUES (1, 5, NULL, 1798191299.9390285, 3, '"t0"', '{"do":"pick_colour","person":3,"colour":7}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 6, NULL, 1798191299.9404094, 2, '"t1"', '{"do":"rename","person":4,"name":"<b>Sara</b>"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 7, NULL, 1798191299.9416428, 2, '"t2"', '{"do":"set_address","url":"https://club.test/"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 8, NULL, 1798191299.942856, 2, '"t3"', '{"do":"stand","person":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 9, NULL, 1798191299.9441564, 2, '"t4"', '{"do":"admit","person":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 10, 1, 1798191299.9453578, 2, '"t5"', '{"do":"start","game":"shut-the-box","players":["Bo 🦊","<b>Sara</b>","Ann"],"rules":{"scoring":"digits","pace":"race","rounds":10,"tiles":6,"flip":2,"one_die":"never","tumble_ms":0,"coach":false,"own_sums":false},"people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 11, 1, 1798191299.9469447, 3, '"t6"', '{"do":"roll","seat":0,"dice":[6,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 12, 1, 1798191299.9483566, 2, '"t7"', '{"do":"skip","player":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 13, 1, 1798191299.9496462, 2, '"t8"', '{"do":"roll","seat":2,"dice":[5,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 14, 1, 1798191299.9509976, 2, '"t9"', '{"do":"flip","seat":2,"tiles":[5,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 15, 1, 1798191299.9522738, 2, '"t10"', '{"do":"roll","seat":2,"dice":[3,4]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 16, 1, 1798191299.9535873, 2, '"t11"', '{"do":"flip","seat":2,"tiles":[3,4]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 17, 1, 1798191299.954824, 2, '"t12"', '{"do":"roll","seat":2,"dice":[1,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 18, 1, 1798191299.9561572, 2, '"t13"', '{"do":"flip","seat":2,"tiles":[1,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 19, NULL, 1798191299.9585261, NULL, NULL, '{"do":"arrive","name":"Di","seated":false}', '{"token_hash":"d0e9d2fbb1051bc7e5bc0f86ece043b7a72f6850b01525974f3ebed8a52f72a1"}');
INSERT INTO public.boxnight_log VALUES (1, 20, 1, 1798191299.9615285, 2, '"t14"', '{"do":"join","name":"Di"}', '{"latecomer":19}');
INSERT INTO public.boxnight_log VALUES (1, 21, 1, 1798191299.9629698, 3, '"t15"', '{"do":"next_round","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 22, 1, 1798191299.9645772, 2, '"t16"', '{"do":"annul"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 23, NULL, 1798191299.9661946, 2, '"t17"', '{"do":"hand_to_bot","person":19,"from_round":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 24, NULL, 1798191299.96772, 19, '"t18"', '{"do":"take_seat_back","person":19}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 25, 1, 1798191299.9691212, 19, '"t19"', '{"do":"remove","player":3}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 26, NULL, 1798191299.9719038, NULL, NULL, '{"do":"arrive","name":"Sara again","seated":false}', '{"token_hash":"aedad10dce90f71de673a38a003aa33a80cf8b2f2a232250847689bff21e1f4b"}');
INSERT INTO public.boxnight_log VALUES (1, 27, NULL, 1798191299.9752073, 2, '"t20"', '{"do":"give_seat","person":4,"newcomer":26}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 28, 1, 1798191299.9782293, 2, '"t21"', '{"do":"end"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 29, NULL, 1798191299.9798048, 2, '"t22"', '{"do":"to_lobby","people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 30, NULL, 1798191299.9813023, 2, '"t23"', '{"do":"set_table","game":"whats-in-the-box","rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false}}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 31, NULL, 1798191299.985039, 2, '"t24"', '{"do":"set_timer","seconds":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 32, 2, 1798191299.9894974, 2, '"t25"', '{"do":"start","game":"whats-in-the-box","players":["Bo 🦊","<b>Sara</b>","Ann"],"rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false},"people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 33, 2, 1798191301.2289941, 3, '"t28"', '{"do":"hide","seat":0,"hidden":true}', '{"action":{"do":"hide","seat":0,"thing":"Gran’s bobbin","body":{"material":"wood","size":"small","weight":"light","form":"round"},"known_as":"thread"}}');
INSERT INTO public.boxnight_log VALUES (1, 34, 2, 1798191301.2354043, 4, '"t29"', '{"do":"ask","seat":1,"text":"Is it red?"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 35, 2, 1798191301.237674, 3, '"t30"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 36, 2, 1798191301.2400901, 3, '"t32"', '{"do":"take_back","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 37, 2, 1798191301.2445998, 3, '"t33"', '{"do":"void","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 38, 2, 1798191301.2489264, 2, '"t34"', '{"do":"strike","number":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 39, 2, 1798191301.2506282, 4, '"t35"', '{"do":"ask_to_shake","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 40, 2, 1798191301.2566657, 3, '"t36"', '{"do":"answer","seat":0,"yes":true,"clue":{"caption":"Something hard rolls and knocks."}}', '{"action":{"do":"answer","seat":0,"yes":true,"clue":{"caption":"Something hard rolls and knocks.","weight":"light"}}}');
INSERT INTO public.boxnight_log VALUES (1, 41, 2, 1798191301.259181, 4, '"t38"', '{"do":"put_down","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 42, 2, 1798191301.260982, 2, '"t39"', '{"do":"guess","seat":2,"text":"a bobbin"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 43, 2, 1798191301.2642784, 3, '"t40"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 44, 2, 1798191301.2768705, 4, '"t42"', '{"do":"ask","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 45, 2, 1798191301.2788088, 3, '"t43"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 46, 2, 1798191301.2804534, 2, '"t45"', '{"do":"ask","seat":2,"text":"Is it soft?"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 47, 2, 1798191301.2817276, 3, '"t46"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 48, 2, 1798191301.2879663, 2, '"t48"', '{"do":"award","player":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 49, NULL, 1798191301.2893288, 2, '"t49"', '{"do":"to_lobby","people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 50, NULL, 1798191301.2925792, 2, '"t50"', '{"do":"arrive","name":"Pip","bot":"easy"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 51, NULL, 1798191301.2964418, 2, '"t51"', '{"do":"make_host","person":3}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 52, 3, 1798191301.2988746, 3, '"t52"', '{"do":"start","game":"whats-in-the-box","players":["Bo 🦊","<b>Sara</b>","Ann","Pip"],"rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false},"people":[3,4,2,50]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 53, 3, 1798191301.3056169, 3, '"t53"', '{"do":"hide","seat":0,"hidden":true}', '{"action":{"do":"hide","seat":0,"thing":"elephant","idea_card":true,"picture":"🐘","known_as":"elephant"}}');
INSERT INTO public.boxnight_log VALUES (1, 54, 3, 1798191301.3125434, 4, '"last"', '{"do":"ask","seat":1,"text":"Is it grey?"}', NULL);
INSERT INTO public.boxnight_rooms OVERRIDING SYSTEM VALUE VALUES (1, 'CMPP');
INSERT INTO public.boxnight_schema VALUES (1);
SELECT pg_catalog.setval('public.boxnight_rooms_id_seq', 1, true);
ALTER TABLE ONLY public.boxnight_log
    ADD CONSTRAINT boxnight_log_pkey PRIMARY KEY (room, seq);
ALTER TABLE ONLY public.boxnight_rooms
    ADD CONSTRAINT boxnight_rooms_code_key UNIQUE (code);
ALTER TABLE ONLY public.boxnight_rooms
    ADD CONSTRAINT boxnight_rooms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.boxnight_log
    ADD CONSTRAINT boxnight_log_room_fkey FOREIGN KEY (room) REFERENCES public.boxnight_rooms(id) ON DELETE CASCADE;
